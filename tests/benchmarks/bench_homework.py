"""Marking a large class, each student of which has done both courses and made slips of their own."""

import tempfile
import time
from pathlib import Path

from onelib import Rng
from onelib.homework.sheets import STUDENT, questions
from onelib.learn.progress import file_format
from onelib.learn.tasks import Task
from onelib.panels.homework import MarkingPanel
from tests.benchmarks.report import Row

CLASSES = (300, 3_000)


def homework_file(student):
    rng, sections = Rng(student), {STUDENT: {"name": f"Student {student}"}}
    sections[f"student/hand-in/{student}"] = {"version": 2, "time": "2026-03-03T09:00:00+00:00"}
    for name, (_, key) in questions().items():
        if isinstance(key, Task):
            moves = [str(move) for move in key.state.legal_moves()]
            sections[name] = {"wrong": [[rng.choice(moves)] for _ in range(rng.below(4))]}
            sections[name] |= {"solved": list(key.solution)} if rng.below(5) else {}
        else:
            sections[name] = {"tries": [rng.below(30), key.answer or rng.below(60)]}
    return file_format.write(sections).encode()


def timed(students):
    with tempfile.TemporaryDirectory() as folder:
        for student in range(students):
            Path(folder, f"{student}.json").write_bytes(homework_file(student))
        began = time.process_time()
        panel = MarkingPanel(folder)
        panel.marks.csv_bytes()
        seconds = time.process_time() - began
    measure = f"Mark {students:,} students on {len(questions())} questions, with the table and the CSV"
    return Row(measure, f"{seconds:.1f} s of CPU")


def run() -> list[Row]:
    return [timed(students) for students in CLASSES]

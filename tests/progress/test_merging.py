"""Merging only ever adds, whatever the order of uploads, tabs and kernels."""

import json
import random
from pathlib import Path

import pytest

from onelib.learn.progress import Progress, file_format, merging

LOGS = [("bet/a", "tries"), ("check/a", "tries"), ("exercise/oneup/a", "wrong"), ("puzzles/oneup/a", "solved")]
OTHERS = [("exercise/oneup/a", "solved"), ("game/one-up/a", "game"), ("ladder/oneup", "rung"), ("new/kind", "x")]
COUNT = "exercise/oneup/a", "hints"


@pytest.fixture
def clock(monkeypatch):
    """The time in milliseconds, to be set."""
    now = [10**12]
    monkeypatch.setattr(merging.time, "time_ns", lambda: now[0] * 10**6)
    return now


def work(kept, rng):
    name, entry = rng.choice([*LOGS, *OTHERS, COUNT])
    before, value = kept.get(name).get(entry), rng.choice([0, 1, "Zoë", ["a1"], {"at": 2}])
    if (name, entry) in LOGS:
        value = [*(before or []), value]
    kept.update(name, **{entry: (before or 0) + 1 if (name, entry) == COUNT else value})


def merged(*files):
    kept = Progress()
    for file in files:
        kept.merge(file)
    return kept


def holds_all_of(kept, file):
    other = merged(file)
    for name, section in other.contents().sections.items():
        for entry in section:
            ours = iter(kept.versions(name, entry))
            assert all(value in ours for value in other.versions(name, entry))  # and in the same order
    name, entry = COUNT
    assert kept.get(name).get(entry, 0) >= other.get(name).get(entry, 0)


@pytest.mark.parametrize("seed", range(25))
def test_files_merge_to_the_same_whole_in_any_order(seed, clock):
    rng, devices = random.Random(seed), [Progress() for _ in range(3)]
    files = []
    for _ in range(30):
        clock[0] += rng.randint(-2, 3)  # clocks disagree, and writes coincide
        work(device := rng.choice(devices), rng)
        if rng.random() < 0.15:
            files.append(device.dumps())
        if files and rng.random() < 0.15:
            before = device.dumps()
            device.merge(rng.choice(files))
            holds_all_of(device, before)
    files += [device.dumps() for device in devices]
    files += [file_format.write(device.contents().sections) for device in devices[:2]]  # with no times, as released
    whole = merged(*files)
    for file in files:
        holds_all_of(whole, file)
    rng.shuffle(files)
    assert merged(merged(*files[2:]).dumps(), merged(*files[:3]).dumps(), files[0]).dumps() == whole.dumps()


@pytest.mark.parametrize("seed", range(10))
def test_tabs_that_write_at_once_lose_no_try(seed):
    rng, shared, events = random.Random(seed), {}, [[], []]
    tabs = [Progress(), Progress()]

    def publish(tab):
        text = tabs[tab].storage["bet/a"]
        events[1 - tab].append(("bet/a", shared.get("bet/a"), text))
        shared["bet/a"] = text

    def catch_up(tab):
        change = events[tab].pop(0)
        tabs[tab].follow([change])
        if tabs[tab].storage["bet/a"] != change[2]:
            publish(tab)

    for answer in range(12):
        tab = rng.randrange(2)
        tabs[tab].update("bet/a", tries=[*tabs[tab].get("bet/a").get("tries", []), answer])
        publish(tab)
        while events[tab := rng.randrange(2)] and rng.random() < 0.6:
            catch_up(tab)
    while any(events):
        catch_up(0 if events[0] else 1)
    for kept in (*tabs, Progress(shared)):
        assert sorted(kept.get("bet/a")["tries"]) == list(range(12))


def test_an_older_file_takes_back_neither_an_answer_nor_a_place(clock):
    home, school = Progress(), Progress()
    school.put("bet/a", {"tries": ["first"]})
    home.put("check/a", {"tries": [12], "clicks": 1})
    older = home.dumps()
    clock[0] += 1000
    home.put("check/a", {"tries": [12, 6], "clicks": 2})
    home.put("bet/a", {"tries": ["second"]})
    home.merge(older)
    home.merge(school.dumps())
    assert home.contents().sections == {
        "check/a": {"tries": [12, 6], "clicks": 2},
        "bet/a": {"tries": ["first", "second"]},
    }


@pytest.mark.parametrize(
    "junk", [None, 1, "x", [], [[1]], {"at": 1}, {"at": [-1]}, {"at": [[10**40, 3]]}, {"at": [[1]]}]
)
def test_nonsense_for_times_does_not_stop_the_next_write(junk):
    kept = merged(file_format.write({"course/a": {"at": 1, "_times": junk, "_earlier": junk}}))
    kept.update("course/a", at=2)
    assert kept.get("course/a") == {"at": 2}


def test_the_deepest_value_can_be_displaced():
    deep = json.loads("[" * 20 + "]" * 20)
    kept = merged(*(file_format.write({"course/a": {"at": value}}) for value in (deep, True)))
    assert kept.versions("course/a", "at") == [True, deep]


def test_a_file_with_times_still_opens():
    kept = merged((Path(__file__).parent / "version-1-with-times.json").read_bytes())
    assert kept.get("bet/02-bet-1") == {"tries": ["6", "12"]}
    assert kept.versions("course/oneup/1", "at") == ["column", "row"]
    kept.merge(file_format.write({"bet/02-bet-1": {"tries": ["3"], "_times": {"tries": [1798587000500]}}}))
    assert kept.get("bet/02-bet-1") == {"tries": ["6", "3", "12"]}

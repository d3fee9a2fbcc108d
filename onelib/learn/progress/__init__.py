"""A learner's progress: what the panels keep between visits. docs/progress.md describes it."""

from onelib.learn.progress.file_format import MAX_BYTES as MAX_BYTES
from onelib.learn.progress.file_format import Contents as Contents
from onelib.learn.progress.file_format import read as read
from onelib.learn.progress.file_format import section_name as section_name
from onelib.learn.progress.hosts import current as current
from onelib.learn.progress.hosts import using as using
from onelib.learn.progress.store import Progress as Progress

__all__: list[str] = []

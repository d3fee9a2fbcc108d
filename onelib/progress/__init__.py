"""A learner's progress: what the panels keep between visits. docs/progress.md describes it."""

from onelib.progress.file_format import MAX_BYTES, Contents, read, section_name
from onelib.progress.hosts import current, using
from onelib.progress.store import Progress

__all__ = ["MAX_BYTES", "Contents", "Progress", "current", "read", "section_name", "using"]

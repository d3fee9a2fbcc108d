from .marking import Marks as Marks
from .marking import mark as mark

"""Moved to oneup/analysis.py."""

from onelib.oneup.analysis import consult as advise
from onelib.oneup.analysis import evaluate as prospect_of

__all__ = ["advise", "prospect_of"]

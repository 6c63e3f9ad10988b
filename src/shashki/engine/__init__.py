"""The computer player. Importing it loads no Numba: only a search does."""

from shashki.engine.analysis import Analysis, Line
from shashki.engine.engine import Engine

__all__ = ["Analysis", "Engine", "Line"]

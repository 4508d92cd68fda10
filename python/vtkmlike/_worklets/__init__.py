"""Worklets whose body is C++ text. docs/architecture.md follows one from its text to its launch."""

from .text import CompileError
from .worklet import Worklet

__all__ = ["CompileError", "Worklet"]

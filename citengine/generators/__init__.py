"""Generators, ours and others', behind one interface. docs/bench.md shows how to add one."""

from citengine.generators.interface import Generator, Request, UnsupportedError
from citengine.generators.registry import Entry, catalogue

__all__ = ["Entry", "Generator", "Request", "UnsupportedError", "catalogue"]

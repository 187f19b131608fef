"""Generators, ours and others', behind one interface. docs/bench.md shows how to add one."""

from citengine.generators.interface import Generator, Request, UnsupportedError

__all__ = ["Generator", "Request", "UnsupportedError"]

"""The valid space: the only code that knows how constraints are solved. It loads without numba."""

from citengine.space.valid import ValidSpace, valid_space

__all__ = ["ValidSpace", "valid_space"]

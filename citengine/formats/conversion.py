from citengine.formats.models import convert

__all__ = ["convert"]

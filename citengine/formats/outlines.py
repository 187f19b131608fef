from citengine.formats.models import outline

__all__ = ["outline"]

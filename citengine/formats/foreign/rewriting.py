from citengine.formats.writing.rewriting import Rewriter

__all__ = ["Rewriter"]

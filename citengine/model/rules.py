from citengine.model.system import disagreement

__all__ = ["disagreement"]

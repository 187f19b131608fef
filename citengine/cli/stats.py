from decimal import Decimal

import citengine
from citengine.cli.common import AsJson, ModelPath, Strength, json_text, tell

_LABELS = {
    "parameters": "Parameters",
    "constraints": "Constraints",
    "operators": "Logical operators",
    "size": "Size (all tests)",
    "valid_tests": "Valid tests",
    "test_validity_ratio": "Test validity ratio",
    "strength": "Strength",
    "tuples": "Tuples",
    "feasible_tuples": "Feasible tuples",
    "tuple_validity_ratio": "Tuple validity ratio",
}


def stats(model_path: ModelPath, strength: Strength = 2, as_json: AsJson = False) -> None:
    """Measure a model: its size, and how much of it the constraints leave valid."""
    model = citengine.load_model(model_path)
    measures = citengine.stats(model, strength)
    tell([*model.warnings, *measures.notes])
    figures = {name: getattr(measures, name) for name in _LABELS}
    bound = measures.lower_bound
    if as_json:
        lower = {"lower_bound": bound and bound.size, "lower_bound_reason": bound and bound.reason}
        print(json_text({**figures, **lower, "unknown": measures.unknown}))
        return
    for name, figure in figures.items():
        print(f"{_LABELS[name]:<22}{_shown(figure)} {measures.unknown.get(name, '')}".rstrip())
    if bound:
        print(f"{'Lower bound':<22}{bound.size:,} ({bound.reason})")


def _shown(figure: float | None) -> str:
    if figure is None:
        return "unknown."
    if isinstance(figure, float):
        return f"{figure:.6g}"
    return f"{figure:,}" if figure < 10**18 else f"about {Decimal(figure):.3e}"

"""pMEDICI+, as Bombarda and Gargantini (2023) published it, on our valid space."""

from collections.abc import Sequence

from citengine.formats.models import parse_model
from citengine.generators.interface import Generator, Request, from_codes
from citengine.model import FREE, Model
from citengine.model.tests import GivenTests
from citengine.options import Options


class PMedici(Generator):
    summary = "The incremental algorithm of Bombarda and Gargantini (2023), a tuple at a time."
    takes = ("constraints", "seeds")

    def generate(self, request: Request) -> GivenTests:
        from citengine.generators.pmedici.builders import build

        filled = (early_fill(request.model, seed) for seed in request.seed_codes)
        rows = build(request, [cells for cells in filled if max(cells) != FREE])
        return from_codes(request.model, rows.tolist())

    def releases(self, model: Model, seed: Sequence[int]) -> list[int]:
        return [p for p, code in enumerate(early_fill(model, seed)) if code != seed[p]]

    def warm_up(self) -> None:
        model = parse_model("Model WarmUp Parameters: a: Boolean b: Boolean Constraints: # a #")
        self.generate(Request(model, 2, (), Options(jobs=1)))


def early_fill(model: Model, seed: Sequence[int]) -> Sequence[int]:
    """The Test Early Filler (Algorithm 1): each cell is kept if those kept before allow it."""
    from citengine.space import valid_space

    space = valid_space(model)
    if space.allows(seed):
        return seed
    cells = [FREE] * len(seed)
    for parameter, code in enumerate(seed):
        cells[parameter] = code
        if code != FREE and not space.allows(cells):
            cells[parameter] = FREE
    return cells

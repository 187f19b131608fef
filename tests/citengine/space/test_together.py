import random
from itertools import product

import citengine
from citengine.model import FREE
from citengine.space import valid_space
from citengine.space.together import are_exclusive


def test_the_rules_own_diagrams_give_the_answers_of_a_large_whole():
    rng, width = random.Random(1), 20
    rules = [
        f"p{a} = {rng.randrange(4)} => p{b} != {rng.randrange(4)}"
        for a, b in (rng.sample(range(width), 2) for _ in range(45))
    ]
    space = valid_space(citengine.build_model({f"p{p}": range(4) for p in range(width)}, rules))
    assert any(part.whole and len(part.lightest) > 1 for part in space.components)
    answers = set()
    for other, mine, theirs in product(range(1, width), range(4), range(4)):
        cells = {0: mine, other: theirs}
        fit = space.allows([cells.get(p, FREE) for p in range(width)])
        assert are_exclusive(space, [{0: mine}], [{other: theirs}]) == (not fit)
        answers.add(fit)
    assert answers == {False, True}

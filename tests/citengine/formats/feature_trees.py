"""Random feature trees, as UVL and as FeatureIDE's XML, with their products by brute force."""

from dataclasses import dataclass, field
from itertools import product


@dataclass
class Node:
    """A group is its kind, or its least and most, and then its children."""

    name: str
    abstract: bool
    groups: list = field(default_factory=list)

    def every(self):
        return [self, *(n for _, children in self.groups for c in children for n in c.every())]

    def allows(self, chosen):
        for kind, children in self.groups:
            count, size = sum(child.name in chosen for child in children), len(children)
            counts = {"mandatory": (size, size), "optional": (0, size), "or": (1, size)}
            least, most = (counts | {"alternative": (1, 1)}).get(kind, kind)
            if not (least <= count <= most if self.name in chosen else count == 0):
                return False
        return True

    def products(self):
        nodes = self.every()
        found = set()
        for states in product(("false", "true"), repeat=len(nodes)):
            chosen = {n.name for n, state in zip(nodes, states, strict=True) if state == "true"}
            if self.name in chosen and all(node.allows(chosen) for node in nodes):
                found.add(states)
        return found

    def uvl(self, depth=1):
        lines = ["\t" * depth + f'"{self.name}"' + " {abstract}" * self.abstract]
        for kind, children in self.groups:
            word = kind if isinstance(kind, str) else f"[{kind[0]}..{kind[1]}]".replace("99", "*")
            lines += ["\t" * (depth + 1) + word, *(child.uvl(depth + 2) for child in children)]
        return "\n".join(lines)

    def xml(self, mandatory=False):
        kinds = [kind for kind, _ in self.groups]
        tag = "alt" if "alternative" in kinds else "or" if "or" in kinds else "and"
        # FeatureIDE often marks the children of `or` and `alt` as mandatory, and ignores that.
        inner = "".join(c.xml(kind != "optional") for kind, each in self.groups for c in each)
        tag = tag if inner else "feature"
        marks = f'abstract="{self.abstract}" mandatory="{mandatory}"'.lower()
        return f'<{tag} {marks} name="{self.name}">{inner}</{tag}>\n'


def random_tree(rng, for_xml=False):
    root = Node("f 0", rng.random() < 0.5)
    leaves, count, size = [root], 1, rng.randint(2, 9)
    while count < size:
        parent = leaves.pop(rng.randrange(len(leaves)))
        least = rng.randint(0, 4)
        choices = [["mandatory", "optional"], ["optional"], ["or"], ["alternative"]]
        if not for_xml:
            choices += [[(least, rng.choice([least, least + 1, 99]))]] * 3 + [["or", "alternative"]]
        for kind in rng.choice(choices):
            numbers = range(count, min(size, count + rng.randint(1, 7)))
            if children := [Node(f"f {n}", n > 1 and rng.random() < 0.3) for n in numbers]:
                parent.groups.append((kind, children))
                leaves += children
                count += len(children)
    return root

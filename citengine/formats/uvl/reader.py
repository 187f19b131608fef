"""UVL text to a model, with every error that it has."""

from citengine.errors import did_you_mean
from citengine.formats.syntax.precedence import Cursor
from citengine.formats.syntax.tokens import StatementError, normalised
from citengine.formats.uvl.constraints import read_constraint
from citengine.formats.uvl.lines import Line, indented_lines
from citengine.formats.uvl.tree import Tree, expect_end, read_tree
from citengine.model import Model

_SECTIONS = ("namespace", "include", "imports", "features", "constraints")


def read_uvl(text: str, source: str) -> Model:
    tree = Tree(normalised(text), source)
    sections: dict[str, Line] = {}
    with tree.statement():
        for line in indented_lines(tree):
            with tree.statement():
                _add_section(line, sections)
    for line in sections["imports"].below if "imports" in sections else ():
        message = "A model is one file here, so nothing is imported. Copy those features into it."
        tree.fail(message, line.span)
    tree.raise_errors()
    if "features" in sections:
        read_tree(sections["features"], tree)
    for line in sections["constraints"].below if "constraints" in sections else ():
        tree.conditions.append(line.tokens)
        for deeper in line.below[:1]:
            message = "A constraint has one line, unless it is in brackets. Indent all alike."
            tree.fail(message, deeper.span)
    for tokens in tree.conditions:
        with tree.statement():
            read_constraint(tokens, tree)
    return tree.model()


def _add_section(line: Line, sections: dict[str, Line]) -> None:
    cursor = Cursor(line.tokens)
    title = cursor.next.text
    if title not in _SECTIONS:
        hint = did_you_mean(title, _SECTIONS) or " What belongs to one is indented under it."
        raise cursor.unexpected("a section, such as 'features' or 'constraints'", hint)
    if title in sections:
        message = f"There is already a section '{title}', on line {sections[title].span.line}."
        raise StatementError(message, line.span)
    cursor.take("WORD")
    if title != "namespace":
        expect_end(cursor)
    elif line.below:
        raise StatementError("Nothing is indented under 'namespace'.", line.below[0].span)
    sections[title] = line

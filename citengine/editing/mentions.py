"""Where conditions name a parameter or a value. Which a word is follows the reader's rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from citengine.editing.conditions import marked
from citengine.editing.declarations import Declaration
from citengine.editing.document import Document, Statement
from citengine.editing.source import Tokens, literals, said, shape
from citengine.steps import find_steps

# A step's condition has no owner.
Owner = Statement | Declaration | None

_OPERAND_AFTER = re.compile(r"(\(*+)(-?w)")
_LIST = re.compile(r"\{[-w,]*+\}")


@dataclass(frozen=True)
class Mention:
    """Of the parameter, or of one of its values.

    `among` is the list in braces that a value is in. `against` are the parameters that a parameter
    is compared with. `is_ordered` says that it is taken as a number, and `bare` is it with its `!`
    where it stands as a condition by itself.
    """

    owner: Owner
    tokens: Tokens
    parameter: str
    value: str | None = None
    among: Tokens = ()
    against: tuple[str, ...] = ()
    is_ordered: bool = False
    bare: Tokens = ()


def mentions(document: Document, parameter: str) -> list[Mention]:
    """Of this parameter and its values, in every condition and group."""
    found = [
        mention
        for owner, tokens in _conditions(document)
        if any(token.text == parameter for token in tokens)
        for mention in _in_condition(document, owner, tokens)
        if mention.parameter == parameter
    ]
    for group in document.groups:
        members = group.tokens[: shape(group.tokens).find("}") + 1]
        named = (token for token in members if token.type == "WORD" and token.text == parameter)
        found += [Mention(group, [token], parameter, among=members) for token in named]
    return found


def _conditions(document: Document) -> Iterator[tuple[Owner, Tokens]]:
    for declaration in document.declarations:
        yield declaration, declaration.when[1:]
    for statement in chain(document.constraints, *(result.rules for result in document.results)):
        yield statement, statement.condition
    for span in find_steps(document.text).condition_spans():
        text = document.text[slice(*document.offsets(span))]
        yield None, marked(document, text, span.line, span.column)


def _in_condition(document: Document, owner: Owner, tokens: Tokens) -> Iterator[Mention]:
    form, values = shape(tokens), set[int]()
    against: dict[int, list[str]] = {}
    for left, right, among in _comparisons(tokens, form):
        for word, other in ((right, left), (left, right)):
            declaration = document.parameters.get(said(other))
            if declaration and (value := declaration.value_called(said(word))) is not None:
                values.add(id(word[-1]))
                yield Mention(owner, word, declaration.name, value, among if word is right else ())
                break
        else:
            if said(left) in document.parameters and said(right) in document.parameters:
                against.setdefault(id(left[-1]), []).append(said(right))
                against.setdefault(id(right[-1]), []).append(said(left))
    for at, token in enumerate(tokens):
        if token.type == "WORD" and token.text in document.parameters and id(token) not in values:
            beside = form[max(at - 2, 0) : at].rstrip("(")[-1:] + form[at + 1 : at + 2]
            start = at - (form[at - 1 : at] == "!")
            is_bare = not set(form[max(start - 1, 0) : start] + form[at + 1 : at + 2]) & set(
                "=i!{,"
            )
            yield Mention(
                owner,
                [token],
                token.text,
                against=tuple(against.get(id(token), ())),
                is_ordered=bool(set(beside) & set("<+-")),
                bare=tokens[start : at + 1] if is_bare else (),
            )


def _comparisons(tokens: Tokens, form: str) -> Iterator[tuple[Tokens, Tokens, Tokens]]:
    """Each two words that `=`, `!=` or `in` compares, and the list that the second is in."""
    for sign in re.finditer("=|!?i", form):
        left = _operand_before(form, sign.start())
        if left is None:
            continue
        if sign[0] != "=":
            if listed := _LIST.match(form, sign.end()):
                among = tokens[slice(*listed.span())]
                yield from ((tokens[left], member, among) for member in literals(among))
        elif (right := _OPERAND_AFTER.match(form, sign.end())) and _is_whole(form, right):
            yield tokens[left], tokens[slice(*right.span(2))], ()


def _is_whole(form: str, operand: re.Match[str]) -> bool:
    """Whether the word closes the brackets that open before it, and is in no sum."""
    depth, rest = len(operand[1]), operand.end()
    return form[rest : rest + depth] == ")" * depth and form[
        rest + depth : rest + depth + 1
    ] not in tuple("-+<")


def _operand_before(form: str, end: int) -> slice | None:
    depth = 0
    while form[end - 1 : end] == ")":
        end, depth = end - 1, depth + 1
    if form[end - 1 : end] != "w":
        return None
    has_sign = form[end - 2 : end - 1] == "-" and form[end - 3 : end - 2] not in ("w", ")")
    start = end - 1 - has_sign
    if start < depth or form[start - depth : start] != "(" * depth:
        return None
    return None if form[start - depth - 1 : start - depth] in tuple("-+<=") else slice(start, end)

"""Tokens to statements: the header, and each parameter, constraint, relation, result and rule.

A word is a keyword only where one can stand, so `Model` and `step` are usable as names.
"""

from collections.abc import Container, Iterator
from itertools import chain, pairwise
from typing import Literal

from citengine.errors import did_you_mean
from citengine.formats.ctwedge.tokens import END, OPENS_CONSTRAINT
from citengine.formats.syntax.tokens import Token, check_length

Kind = Literal["header", "parameter", "constraint", "relation", "result", "rule", "when"]
Statement = tuple[Kind, list[Token]]

_TITLES: dict[str, Kind] = {"constraints": "constraint", "relations": "relation", "results": "rule"}
_RULE_STARTS = {"if": "IF", "otherwise": "_OTHERWISE", "else": "_OTHERWISE"}
_INFIX = {
    spelling: f"_{word}"
    for word in ("OR", "AND", "IN", "THEN", "ELSE")
    for spelling in (word, word.lower())
}
_PREFIX = {spelling: word for word in ("NOT", "IF") for spelling in (word, word.lower())}
_ENDS_OPERAND = ("WORD", "RPAR", "_RBRACE")
_STARTS_OPERAND = {"NOT": ("WORD", "LPAR", "NOT"), "IF": ("WORD", "LPAR", "NOT", "MINUS")}


def statements(tokens: Iterator[Token]) -> Iterator[Statement]:
    runs = _runs(tokens)
    first = next(runs)
    header_length = _header_length(first)
    yield "header", first[:header_length]
    kind: Kind = "parameter"
    name: list[Token] = []
    for run, following in pairwise(chain([first[header_length:]], runs, [[]])):
        if run and run[0].type in OPENS_CONSTRAINT:
            yield "constraint" if kind == "parameter" else kind, name + run
            name = []
            continue
        start = 0
        for index in range(len(run)):
            if titled := _title(run, index, kind):
                yield from _section(kind, run[start:index])
                kind, start = titled, index + 2
        rest = run[start:]
        if following and _ends_in_name(kind, rest, following[0]):
            rest, name = rest[:-2], rest[-2:]
        yield from _section(kind, rest)


def _ends_in_name(kind: Kind, tokens: list[Token], following: Token) -> bool:
    """Whether the last two tokens name the constraint that follows."""
    types = [token.type for token in tokens[-2:]]
    if types != ["WORD", "_COLON"] or following.type not in OPENS_CONSTRAINT:
        return False
    word = tokens[-2]
    if kind == "parameter" and not word.quoted:
        # It may as well be a parameter that lacks its values, or a misspelt title.
        is_whole = word.starts_line and not following.starts_line
        return is_whole and not did_you_mean(word.text.lower(), _TITLES)
    return kind == "parameter" or (kind == "constraint" and (len(tokens) == 2 or word.starts_line))


def _runs(tokens: Iterator[Token]) -> Iterator[list[Token]]:
    """Each constraint, and each stretch between constraints. The first is such a stretch."""
    run: list[Token] = []
    inside = False
    for token, following in pairwise(chain(tokens, [END])):
        if token.type == "CLAUSE":
            yield from (run, [token])
            run, inside = [], False
        elif token.type != "_HASH":
            if inside and token.starts_line and following.type == "_COLON":
                # No constraint has a colon, so this one was left unclosed.
                yield run
                run, inside = [], False
            run.append(token)
            check_length(run)
        elif inside and (
            not token.starts_line or following.starts_line or following.type == "_HASH"
        ):
            yield [*run, token]
            run, inside = [], False
        elif not token.starts_line and following.starts_line and _ends_in_condition(run):
            run.append(token)
        else:
            yield run
            run, inside = [token], True
    yield run


def _ends_in_condition(run: list[Token]) -> bool:
    """Whether the run's last line looks like a constraint that lacks its opening '#'."""
    for token in reversed(run):
        if token.type == "_COLON":
            return False
        if token.starts_line:
            return run[-1].type in ("WORD", "RPAR")
    return False


def _section(kind: Kind, tokens: list[Token]) -> Iterator[Statement]:
    if kind == "parameter":
        yield from _parameters(tokens)
    elif kind == "relation":
        yield from _relations(tokens)
    elif kind == "rule":
        yield from _results(tokens)
    elif tokens:
        yield kind, tokens


def _header_length(tokens: list[Token]) -> int:
    """The header ends with "Parameters:". Without that, it ends where the parameters start."""
    if tokens and tokens[0].spells("model") and _type_at(tokens, 1) != "_COLON":
        tokens[0].type = "_MODEL"
    for index, token in enumerate(tokens):
        has_colon = _type_at(tokens, index + 1) == "_COLON"
        if token.spells("parameters") and (has_colon or index > 1):
            token.type = "_PARAMETERS"
            return index + 1 + has_colon
        if has_colon:
            return index if starts_domain(tokens, index + 2) else index + 2
    return len(tokens)


def _title(tokens: list[Token], index: int, section: Kind) -> Kind | None:
    """The kind of statement in the section whose title is here, if it is no parameter's name."""
    word = tokens[index].text.lower()
    if word not in _TITLES or not tokens[index].spells(word):
        return None
    if _type_at(tokens, index + 1) == "_COLON":
        is_title = not starts_domain(tokens, index + 2) or (
            word == "relations" and (section != "parameter" or _is_relation(tokens, index + 2))
        )
    else:
        is_title = word == "constraints" and section == "parameter" and index + 1 == len(tokens)
    return _TITLES[word] if is_title else None


def _is_relation(tokens: list[Token], start: int) -> bool:
    """Whether the braces that open here have a strength after them."""
    end = start + 1
    while _type_at(tokens, end) in ("WORD", "_COMMA"):
        end += 1
    after = tokens[end + 1] if end + 1 < len(tokens) else END
    return after.type == "_STRENGTH" or (
        after.spells("strength") and _type_at(tokens, end + 2) != "_COLON"
    )


def _type_at(tokens: list[Token], index: int) -> str:
    return tokens[index].type if index < len(tokens) else END.type


def starts_domain(tokens: list[Token], index: int) -> bool:
    return index < len(tokens) and (
        tokens[index].type in ("LBRACE", "_LBRACKET") or tokens[index].spells("boolean")
    )


def _parameters(tokens: list[Token]) -> Iterator[Statement]:
    current: list[Token] = []
    finished = in_class = in_when = False
    for token, following in pairwise([*tokens, END]):
        previous = current[-1].type if current else ""
        is_name = following.type == "_COLON"
        if in_when and not (token.type == "WORD" and (is_name or previous == "_SEMICOLON")):
            if token.spells("abstract") and not token.starts_line and _ends_operand(current[-1]):
                token.type = "ABSTRACT"
        elif finished and token.spells("when") and not is_name and previous != "_SEMICOLON":
            token.type, in_when = "WHEN", True
        elif previous == "_COLON" and token.spells("boolean"):
            token.type = "BOOLEAN"
        elif finished and previous == "_RBRACKET" and token.spells("step") and not is_name:
            token.type, finished = "_STEP", False
        elif finished and token.spells("abstract") and not (is_name or token.starts_line):
            token.type = "ABSTRACT"
        elif current and token.type == "WORD" and (finished or (is_name and token.starts_line)):
            yield "parameter", current
            current, finished, in_class, in_when = [], False, False, False
        current.append(token)
        closes = token.type in ("_RBRACE", "_RBRACKET")
        finished |= token.type == "BOOLEAN" or (closes and not in_class) or previous == "_STEP"
        opens_class = previous == "EQUALITY" and token.type in ("LBRACE", "_LBRACKET")
        in_class = opens_class or (in_class and not closes)
    if current:
        yield "parameter", current


def _ends_operand(token: Token) -> bool:
    is_operator = not token.quoted and (token.text in _INFIX or token.text in _PREFIX)
    return token.type in _ENDS_OPERAND and not is_operator


def _relations(tokens: list[Token]) -> Iterator[Statement]:
    current: list[Token] = []
    for token in tokens:
        if current and current[-1].type == "_RBRACE" and token.spells("strength"):
            token.type = "_STRENGTH"
        elif current and token.type == "LBRACE":
            yield "relation", current
            current = []
        current.append(token)
    if current:
        yield "relation", current


def _results(tokens: list[Token]) -> Iterator[Statement]:
    """Each result's name, and each of its rules."""
    current: list[Token] = []
    depth = 0
    padded = [END, *tokens, END, END, END]
    for index, token in enumerate(tokens):
        previous, _, following, *later = padded[index : index + 5]
        is_name = (
            token.type == "WORD"
            and following.type == "_COLON"
            and (token.starts_line or not current or _is_whole_rule(current))
        )
        word = token.text.lower()
        starts_rule = (
            previous.type != "CHAIN"
            and word in _RULE_STARTS
            and token.spells(word)
            and (not current or token.starts_line or (not depth and _is_whole_rule(current)))
        )
        if current and (is_name or starts_rule):
            yield "rule", current
            current, depth = [], 0
        if starts_rule and not is_name:
            token.type = _RULE_STARTS[word]
            if token.type == "_OTHERWISE" and following.spells("if") and not _ends_rule(*later):
                token.type, following.type = "CHAIN", "IF"
        depth += (token.type == "LPAR") - (token.type == "RPAR")
        current.append(token)
        if token.type == "_COLON" and len(current) == 2 and previous.type == "WORD":
            yield "result", current
            current = []
    if current:
        yield "rule", current


def _ends_rule(token: Token, following: Token) -> bool:
    """Before this token, `else if` expects the value "if"."""
    is_next = following.type == "_COLON" or any(map(token.spells, _RULE_STARTS))
    return is_next or token.type in (END.type, "_SEMICOLON")


def _is_whole_rule(tokens: list[Token]) -> bool:
    tail = [token for token in tokens[-4:] if token.type not in ("MINUS", "_SEMICOLON")][-2:]
    return len(tail) == 2 and (tail[0].spells("then") or tail[0].type == "_OTHERWISE")


def is_named(constraint: list[Token]) -> bool:
    return _type_at(constraint, 1) == "_COLON" and _type_at(constraint, 2) in OPENS_CONSTRAINT


def when_bounds(tokens: list[Token]) -> tuple[int, int]:
    """Where the condition after a parameter's `when` starts and ends."""
    types, end = [token.type for token in tokens], len(tokens)
    while types[end - 1] in ("ABSTRACT", "_SEMICOLON"):
        end -= 1
    return types.index("WHEN") + 1, end


def mark_condition(tokens: list[Token], parameters: Container[str]) -> tuple[int, int]:
    """Where the statement's condition starts and ends, or (0, 0) if it has none.

    It marks the words in it that are operators. Anywhere else, `OR`, `not` and `if` are names.
    """
    types = [token.type for token in tokens]
    end = len(tokens)
    if "WHEN" in types:
        start, end = when_bounds(tokens)
        opening = start - 1
    else:
        opening = 2 if types[1:3] == ["_COLON", "_HASH"] else int(types[:1] == ["CHAIN"])
        if types[opening : opening + 1] not in (["_HASH"], ["IF"]):
            return 0, 0
    return opening + 1, opening + _mark(tokens[opening:end], parameters)


def mark_operators(tokens: list[Token], parameters: Container[str]) -> int:
    """Returns where the condition ends: at the closing '#', or at a rule's own 'then'."""
    return mark_condition(tokens, parameters)[1]


def _mark(tokens: list[Token], parameters: Container[str]) -> int:
    count, depth = len(tokens), 0
    tokens = [*tokens, END, END, END]
    for index in range(1, count):
        token, previous = tokens[index], tokens[index - 1]
        depth += (token.type == "LPAR") - (token.type == "RPAR")
        if token.type != "WORD" or token.quoted:
            continue
        if previous.type in _ENDS_OPERAND:
            if _is_not_in(token, tokens[index + 1]):
                token.type, tokens[index + 1].type = "NOT", "_IN"
            else:
                token.type = _infix(token) or "WORD"
            if token.type == "_THEN" and tokens[0].type == "IF" and not depth:
                return index
        elif (prefix := _PREFIX.get(token.text)) and (
            tokens[index + 1].type in _STARTS_OPERAND[prefix]
        ):
            may_be_name = previous.type == "EQUALITY" or token.text in parameters
            if not (may_be_name and _can_follow_name(tokens[index + 1 : index + 4], parameters)):
                token.type = prefix
    return count - (tokens[count - 1].type == "_HASH")


def _infix(token: Token) -> str | None:
    return None if token.quoted else _INFIX.get(token.text)


def _is_not_in(first: Token, second: Token) -> bool:
    return not first.quoted and _PREFIX.get(first.text) == "NOT" and _infix(second) == "_IN"


def _can_follow_name(following: list[Token], parameters: Container[str]) -> bool:
    first, second, third = following
    if _is_not_in(first, second):
        return third.type == "LBRACE"
    if _infix(first) == "_IN":
        return second.type == "LBRACE"
    if _infix(first) in ("_THEN", "_ELSE"):
        return first.text not in parameters
    return first.type == "MINUS" or _infix(first) is not None

"""The syntax of ACTS's constraints."""

import re
from itertools import islice

from citengine import limits
from citengine.formats.syntax import terms
from citengine.formats.syntax.builder import Builder
from citengine.formats.syntax.precedence import Cursor, Sign, parse
from citengine.formats.syntax.terms import Term
from citengine.formats.syntax.tokens import Token, part, scan
from citengine.model import Constraint, Operation, Operator

_TOKEN = re.compile(
    r"""(?<=\s)--\s.*
      | (?P<WORD>(?:[\w$]|[^\x00-\x7f\s“”„])++(?:\.\w++)*+)
      | (?P<STRING>"[^"]*+"|[“„][^“”„]*+[”“])
      | (?P<UNCLOSED>["“„].*)
      | (?P<symbol><=>|=>|==|!=|<=|>=|<>|&&|\|\||\S)""",
    re.VERBOSE,
)
_LABEL = re.compile(r"\w++\s*+:(?=.)")
_PREFIXES = {"!": Sign(4, terms.negate), "-": Sign(9, terms.change_sign)}
_INFIXES = {
    "||": Sign(2, terms.disjunction, True),
    "&&": Sign(3, terms.conjunction, True),
    **dict.fromkeys(("=", "==", "!="), Sign(5, terms.equate)),
    **dict.fromkeys(("<", "<=", ">", ">="), Sign(6, terms.calculate)),
    **dict.fromkeys("+-", Sign(7, terms.calculate)),
    **dict.fromkeys("*/%", Sign(8, terms.calculate)),
}
_OTHER_LANGUAGES = {"and": "&&", "&": "&&", "or": "||", "|": "||", "<>": "!="}


def read_constraint(line: Token, builder: Builder) -> None:
    def operand(cursor: Cursor) -> Term:
        word = cursor.expect("a parameter, a value or '('", "WORD", "STRING")
        if word.type == "STRING":
            # Text in quotes is never a parameter.
            return terms.Word(word.text[1:-1], word.span, terms.Scope(broken=builder.scope.broken))
        return terms.Word(word.text, word.span, builder.scope)

    def implication(left: Term, sign: Token, right: Term) -> Term:
        match left:
            case terms.Typed(Operation(Operator.IMPLIES, _, span)) if span == left.span:
                builder.warn(terms.CHAINED_ARROWS, sign.span)
        return terms.connect(left, sign, right)

    label = _LABEL.match(line.text)
    tokens = scan(part(line, label.end()) if label else line, _TOKEN)
    cursor = Cursor(list(islice(tokens, limits.TOKENS + 1)))
    start = cursor.next.span
    term = parse(cursor, operand, _PREFIXES, _INFIXES | {"=>": Sign(1, implication)})
    span = start.through(cursor.last.span)
    cursor.take(";")
    if cursor.next_type:
        spelling = _OTHER_LANGUAGES.get(cursor.next.text.lower())
        hint = f" In ACTS, write '{spelling}'." if spelling else ""
        raise cursor.unexpected("an operator or the end of the line", hint)
    expression = terms.expect(term, "condition").expression
    builder.constraints.append(Constraint(expression, builder.text_at(span), span))

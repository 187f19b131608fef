"""Building HTML, in a way that keeps text text: all is escaped that is not `Html` already."""

from collections.abc import Iterable, Sequence
from html import escape


class Html(str):
    __slots__ = ()


Content = str | Iterable["Content"]


def joined(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    return Html(escape(content) if isinstance(content, str) else "".join(map(joined, content)))


def tag(name: str, *content: Content, **attributes: object) -> Html:
    """`name` may be followed by classes, as in "td.seed". In an attribute, _ stands for -."""
    name, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{joined(content)}</{name}>")


def table(header: Sequence[str], rows: Iterable[Iterable[Content]], kind: str) -> Html:
    head = tag("thead", tag("tr", (tag("th", title) for title in header)))
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag(f"table.{kind}", head, body)


def legend(entries: Iterable[tuple[Content, str]]) -> Html:
    return tag("ul.legend", (tag("li", sample, meaning) for sample, meaning in entries))


def remark(text: str) -> Html:
    return tag("p.remark", text) if text else Html()


def and_more(count: int, advice: str = "") -> Html:
    return remark(f"And {count:,} more. {advice}" if count > 0 else "")

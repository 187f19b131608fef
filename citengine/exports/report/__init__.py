"""The coverage report: one HTML file that needs no other."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from citengine.exports.listing import Listing
from citengine.exports.report import curve, lists, matrix, summary
from citengine.exports.report.markup import Html, tag
from citengine.exports.wording import aim
from citengine.wording import counted

# A section with nothing to say is left out.
_SECTIONS = {
    "Curve": curve.section,
    "Pair matrix": matrix.section,
    "Missing": lists.missing,
    "Invalid tests": lists.invalid,
    "Seed changes": lists.changes,
    "Tests": lists.tests,
    "Model": lists.model,
}


def write_report(listing: Listing) -> bytes:
    model = listing.model
    sections = {title: found for title, write in _SECTIONS.items() if (found := write(listing))}
    anchors = {title: title.lower().replace(" ", "-") for title in sections}
    style, script = (
        Html(files(__name__).joinpath(name).read_text("utf-8"))
        for name in ("report.css", "report.js")
    )
    policy = f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}"
    head = tag(
        "head",
        Html(
            f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{policy}">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
        ),
        tag("title", f"{model.name}: coverage report"),
        tag("style", style),
    )
    scope = (
        f"{counted(len(model.names), 'parameter')} · "
        f"{counted(len(model.constraints), 'constraint')} · "
        f"{aim(listing.report)}"
    )
    header = tag(
        "header",
        tag("p.kicker", "Coverage report"),
        tag("h1", model.name),
        tag("p.lead", scope),
        tag("nav", (tag("a", title, href=f"#{anchor}") for title, anchor in anchors.items())),
    )
    main = tag(
        "main",
        summary.section(listing),
        (
            tag("section", tag("h2", title), sections[title], id=anchors[title])
            for title in sections
        ),
    )
    page = tag(
        "html", head, tag("body", header, main, tag("script", script, type="module")), lang="en"
    )
    return f"<!doctype html>\n{page}\n".encode(errors="backslashreplace")


def _allowed(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

"""A model in a language that is only read, as native text that says where it came from."""

import citengine
from citengine.languages import LANGUAGES
from citengine.model import Model
from citweb.web.problems import MODEL_SOURCE

NATIVE = "ctwedge"
_MOST_NOTES = 20


def native_text(model: Model) -> str:
    """What was lost or chosen stands in comments, where it stays for colleagues too."""
    text, notes = citengine.convert(model, NATIVE)
    messages = list(dict.fromkeys(each.message for each in (*model.warnings, *notes)))
    if more := messages[_MOST_NOTES:]:
        messages[_MOST_NOTES:] = [f"And {len(more):,} more."]
    lines = [
        f"// Converted from {LANGUAGES[model.language].title}. The valid tests are the same.",
        *(f"// - {' '.join(message.split())}" for message in messages),
    ]
    return "\n".join([*lines, "", text])


def opened(text: str) -> str | None:
    """For a worker. A text with errors stays as it is, so that the editor can point at them."""
    try:
        return native_text(citengine.parse_model(text, MODEL_SOURCE))
    except citengine.CitError:
        return None


def change_from(language: str) -> str:
    return (
        f"The model was converted from {LANGUAGES[language].title} for editing. "
        "Its first lines say what changed."
    )

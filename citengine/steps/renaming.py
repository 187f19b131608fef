"""Steps that follow a rename still fit a suite from before it."""

from dataclasses import replace

from citengine.formats.ctwedge.tokens import tokenize, typed
from citengine.model import Model
from citengine.steps.placeholders import placeholder
from citengine.steps.template import Template


def in_terms_of(model: Model, template: Template) -> Template:
    """Each new name that the model lacks gives way to the old one that it has."""
    columns = {*model.names, *(result.name for result in model.results)}
    words = columns.union(*(parameter.labels for parameter in model.parameters))
    old_words = {new: old for old, new in template.renames if old in words and new not in words}
    old_names = {new: old for old, new in template.renames if old in columns and new not in columns}
    if not old_words and not old_names:
        return template
    mentions = template.mentions([*columns, *old_names])
    changes = [(span, placeholder(old_names[name])) for name, span in mentions if name in old_names]
    changes += [
        (token.span, typed(old_words[token.text]))
        for step in template.written
        for line in step.condition
        for token in tokenize(*line)
        if token.type == "WORD" and token.text in old_words
    ]
    lines = template.lines
    for span, text in sorted(changes, reverse=True):
        row = span.line - template.first_line
        lines[row] = lines[row][: span.column - 1] + text + lines[row][span.end_column - 1 :]
    return replace(template, text="\n".join(lines), renames=())

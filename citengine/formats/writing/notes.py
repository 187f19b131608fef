"""What a writer had to change or leave out."""

from collections.abc import Callable, Iterable, Sequence

from citengine.errors import Problem, Span
from citengine.formats.interface import Conversion
from citengine.model import Model
from citengine.wording import listed


class Notes:
    def __init__(self, model: Model, language: str) -> None:
        self._model, self._source, self._language = model, model.source, language
        self._problems: list[Problem] = []

    def warn(self, message: str, span: Span | None) -> None:
        self._problems.append(Problem(message, self._source, span, "warning"))

    def note(self, message: str, span: Span) -> None:
        self._problems.append(Problem(message, self._source, span, "note"))

    def no_abstract_parameters(self) -> None:
        """For a language in which every parameter is covered."""
        if abstract := [self._model.parameters[at] for at in sorted(self._model.abstract)]:
            names = listed([f"'{parameter.name}'" for parameter in abstract])
            self.warn(
                f"{self._language} has no abstract parameters, so it will cover {names} too, "
                "which can take more tests.",
                abstract[0].span,
            )

    def no_additions(self) -> None:
        """For a language that has no classes, no `when` and no names for constraints."""
        for parameter in self._model.parameters:
            each = zip(parameter.labels, parameter.classes, strict=False)
            if classes := [f"'{name}' ({members})" for name, members in each if members]:
                self.warn(
                    f"{self._language} has no classes, so tests will show only the names of those "
                    f"of '{parameter.name}'. Choose a member by hand for {listed(classes)}.",
                    parameter.span,
                )
            if parameter.when:
                self.warn(
                    f"{self._language} has no 'when', so '{parameter.name}' gets the value N/A and "
                    "a constraint. N/A will be covered too, which can take more tests.",
                    parameter.span,
                )
        if named := [constraint for constraint in self._model.constraints if constraint.name]:
            self.warn("The names of constraints are left out.", named[0].span)

    def with_text(self, blocks: Iterable[Sequence[str]]) -> Conversion:
        """These blocks of lines, with a blank line between them."""
        text = "\n\n".join("\n".join(block) for block in blocks if block)
        return Conversion(text + "\n", tuple(self._problems))

    def respelled(
        self,
        words: Sequence[str],
        spans: Sequence[Span],
        legal: Callable[[str], str],
        key: Callable[[str], object] = str,
    ) -> list[str]:
        """Legal words whose keys differ. A word that is fine stays, and each change is reported.

        `legal` gives the nearest legal word, which must stay legal with `_2` after it.
        """
        wanted = list(map(legal, words))
        owners: dict[object, int] = {}
        for index in sorted(range(len(words)), key=lambda index: wanted[index] != words[index]):
            owners.setdefault(key(wanted[index]), index)
        changes: dict[Span, list[str]] = {}
        suffixes: dict[object, int] = {}
        for index, word in enumerate(words):
            stem = wanted[index]
            while owners.setdefault(key(wanted[index]), index) != index:
                suffixes[key(stem)] = suffixes.get(key(stem), 1) + 1
                wanted[index] = f"{stem}_{suffixes[key(stem)]}"
            if wanted[index] != word:
                changes.setdefault(spans[index], []).append(f"'{word}' as '{wanted[index]}'")
        for span, each in changes.items():
            self.warn(f"For {self._language} to read it, this writes {listed(each)}.", span)
        return wanted

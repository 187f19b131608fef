"""The model's file and the seeds' file. Each is merged as a colleague's edits are."""

from functools import partial
from typing import Any, ClassVar

from django.db import transaction

from citengine.languages import LANGUAGES, language_of
from citengine.wording import listed
from citweb import workers
from citweb.files.keeper import SAFE, Keeper, Trouble, remember
from citweb.files.seed_table import SeedTable, as_found
from citweb.history.services import locked
from citweb.models import PARTS, KeptFile, Part, Project, Seeds
from citweb.projects.saving import Edit, Side, store

# The file is the one who saves, so "mine" is its side.
_WINNERS: dict[str, Side] = {"file": "mine", "project": "theirs", "both": "both"}


class PartKeeper(Keeper):
    PART: ClassVar[Part]

    def version(self) -> object:
        revisions = Project.objects.values_list(f"{self.PART}_revision", flat=True)
        return revisions.get(id=self.project_id)

    @transaction.atomic
    def merge(
        self, kept: KeptFile, base: str | Seeds, content: str | Seeds, choice: str, **new: Any
    ) -> None:
        """With a conflict, neither side changes until the user has chosen. `new` is for `kept`."""
        project, name = locked(self.project(), self.PART), self.file.name
        seen = project.revision if getattr(project, self.PART) == base else -1
        answer = store(project, Edit(self.PART, content, seen, base, _WINNERS.get(choice)))
        if "conflicts" in answer:
            lines = "rows" if self.PART == "seeds" else "lines"
            more = answer["count"] - len(answer["conflicts"])
            raise Trouble(
                f"{name} and citweb have changed the same {lines} of the {PARTS[self.PART]}.",
                "The file is not written until you choose. A side that you do not keep goes into "
                "History. All other edits are kept."
                + (f" There are {more:,} more conflicts than these." if more else ""),
                {"project": "Keep citweb’s", "file": "Keep the file’s", "both": "Keep both"},
                answer["conflicts"],
            )
        remember(kept, **new)


class ModelKeeper(PartKeeper):
    PART = "model_text"

    def take_in(self, kept: KeptFile, text: str, choice: str) -> None:
        self.merge(kept, kept.text, text, choice, text=text)

    def write_out(self, kept: KeptFile, choice: str) -> None:
        text = self.project().model_text
        if text != kept.text and choice != "write":
            self._refuse_other_language(kept.text, text)
        self.write(kept, text)
        self.refuse_git_markers(text, "Settle it here or in your editor, and then tell git.")

    def _refuse_other_language(self, old: str, new: str) -> None:
        """citengine goes by a file's text, but PICT and the others go by its name."""
        was, now = (LANGUAGES[language_of(text)] for text in (old, new))
        extension = self.file.path.suffix[1:].lower()
        if old.strip() and new.strip() and was != now and extension not in now.extensions:
            raise Trouble(
                f"{self.file.name} is not written.",
                f"It is in {was.title}, and the model is now in {now.title}, which other programs "
                f"would not expect there. {SAFE} Undo the change in History, or download the model "
                "and open that file.",
                {"write": "Write it anyway"},
            )


class SeedsKeeper(PartKeeper):
    PART = "seeds"

    def take_in(self, kept: KeptFile, text: str, choice: str) -> None:
        self.refuse_git_markers(text, f"Settle it in your editor. {SAFE}")
        old, project = self._table(kept), self.project()
        new = workers.ask(partial(as_found, text, project.model_text, old.delimiter))
        new = new.with_seeds_of(old)
        base, seeds = old.seeds(), new.seeds()
        if not kept.text and seeds["header"] == project.seeds["header"]:
            # They meet for the first time, and a row that both have is one seed.
            known = set(map(tuple, project.seeds["rows"]))
            base = seeds | {"rows": [row for row in seeds["rows"] if tuple(row) in known]}
        self.merge(kept, base, seeds, choice, **new._asdict())

    def write_out(self, kept: KeptFile, choice: str) -> None:
        self.write(kept, **self._table(kept).holding(self.project().seeds)._asdict())

    def remarks(self) -> list[str]:
        facts = KeptFile.objects.values_list("facts", flat=True)
        skipped = facts.get(project=self.project_id, part=self.PART).get("skipped", [])
        rows = f"{'Rows' if skipped[1:] else 'Row'} {listed(list(map(str, skipped)))}"
        return super().remarks() + [f"{rows}: not read as seeds, and left alone."] * bool(skipped)

    def _table(self, kept: KeptFile) -> SeedTable:
        usual = "\t" if self.file.path.suffix.lower() == ".tsv" else ","
        return SeedTable(kept.text, **{"delimiter": usual} | kept.facts)

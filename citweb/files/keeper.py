"""What it takes to keep any one file in step with its project, and what can stand in the way."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar
from uuid import UUID

from citengine import CitError
from citweb.files.disk import FileError, NamedFile, Spelling
from citweb.models import KeptFile, Project
from citweb.web import notifications
from citweb.web.errors import RequestError
from citweb.workers import NoAnswerError

# Nothing tells when Excel lets go of a file, or a disk has room again.
RETRY_SECONDS = 2.0
_GIT_MARKER = re.compile(r"^(?:<{7}|>{7}) ", re.MULTILINE)
SAFE = "Your work is safe in citweb."


@dataclass
class Trouble(Exception):  # noqa: N818
    """Why a file is not in step. `choices` are its buttons, by what a keeper calls each."""

    title: str
    advice: str
    choices: Mapping[str, str] = field(default_factory=dict)
    conflicts: Sequence[Mapping[str, Any]] = ()
    may_pass: bool = False
    is_progress: bool = False


class NotYetError(Exception):
    """Something is still changing, so the next look starts over."""


class Keeper(ABC):
    """Only one thread at a time calls `look` or `finish`. Pages read `shown`, and `choose`."""

    PART: ClassVar[str]

    def __init__(self, project_id: UUID, file: NamedFile) -> None:
        self.project_id, self.file = project_id, file
        # The number changes with the trouble and the file, so that a choice is of what was shown.
        self.shown: tuple[int, Trouble | None] = 0, None
        self._stamp = file.stamp()
        self._handled: tuple[object, ...] = (None, None)
        self._choice: tuple[int, str] = (0, "")
        self._retry, self._is_there = 0.0, True

    @abstractmethod
    def version(self) -> object:
        """It changes when the project's side does. It is asked for several times a second."""

    @abstractmethod
    def take_in(self, kept: KeptFile, text: str, choice: str) -> None:
        """Brings the file's new text into the project, and into `kept`."""

    @abstractmethod
    def write_out(self, kept: KeptFile, choice: str) -> None:
        """Calls `write` if the project has something that `kept` has not."""

    @property
    def trouble(self) -> Trouble | None:
        return self.shown[1]

    @property
    def is_current(self) -> bool:
        """Whether the project has all that it can have of the file."""
        trouble = self.trouble
        return self._handled[0] == self.file.stamp() and not (trouble and trouble.conflicts)

    def remarks(self) -> list[str]:
        """What was guessed."""
        guessed = self.file.spelling.encoding == "windows-1252"
        return ["Read as Windows-1252. Give --encoding if letters look wrong."] * guessed

    def choose(self, question: int, choice: str) -> None:
        if self.trouble and choice in self.trouble.choices:
            self._choice = question, choice

    def look(self) -> None:
        """A file is read once it has stayed the same from one look to the next."""
        before, self._stamp = self._stamp, self.file.stamp()
        if before != self._stamp:
            return
        state = self._stamp, self.version()
        is_new = state[0] != self._handled[0]
        choice = self._choice[1] if self._choice[0] == self.shown[0] and not is_new else ""
        is_due = self.trouble and self.trouble.may_pass and time.monotonic() >= self._retry
        if state != self._handled or choice or is_due:
            try:
                trouble = self._attempt(choice, may_take_in=True)
            except NotYetError:
                return
            self._handled, self._retry = state, time.monotonic() + RETRY_SECONDS
            self.show(trouble, is_new or bool(choice))

    def finish(self) -> Trouble | None:
        """Writes the last edits, as the server stops."""
        self._stamp = self.file.stamp()
        try:
            return self._attempt("", may_take_in=False)
        except NotYetError:
            return Trouble(f"{self.file.name} has just changed.", "")

    def write(self, kept: KeptFile, text: str, **facts: Any) -> None:
        name = self.file.name
        self._require_unchanged()
        if self.PART != "model_text" and kept.text.isascii() and not text.isascii():
            self.file.spelling = self.file.spelling.for_excel()
        try:
            if text != kept.text or not self._is_there:
                self.file.write(text, self._require_unchanged)
        except UnicodeEncodeError as error:
            lacked = f"“{error.object[error.start]}”"
            advice = f"It is in {self.file.spelling.encoding}, which has no {lacked}. {SAFE}"
            raise Trouble(
                f"{name} is not written.", advice, {"utf-8": "Write it as UTF-8"}
            ) from None
        except FileError as error:
            advice = f"{error} {SAFE} It is written as soon as it can be."
            raise Trouble(f"{name} cannot be written.", advice, may_pass=True) from None
        remember(kept, text, **facts)

    def project(self) -> Project:
        """As the file visits it: the history gives the file's name as the author."""
        project = Project.objects.get(id=self.project_id)
        project.visitor_name = self.file.name
        return project

    def refuse_git_markers(self, text: str, advice: str) -> None:
        if found := _GIT_MARKER.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise Trouble(f"{self.file.name} has a conflict from git at line {line:,}.", advice)

    def _require_unchanged(self) -> None:
        if self.file.stamp() != self._stamp:
            raise NotYetError

    def _attempt(self, choice: str, may_take_in: bool) -> Trouble | None:
        unread = f"{self.file.name} cannot be read."
        try:
            self._bring_in_step(choice, may_take_in)
        except Trouble as trouble:
            return trouble
        except NoAnswerError as error:
            title = f"{self.file.name} is not in step."
            return Trouble(title, f"{error} {SAFE}", {"retry": "Try again"})
        except FileError as error:
            return Trouble(unread, f"{error} {SAFE}", may_pass=True)
        except (CitError, RequestError) as error:
            said = error.problems[0].message if isinstance(error, CitError) else str(error)
            return Trouble(unread, f"{said[:1].upper()}{said[1:]} It is left as it is.")
        return None

    def _bring_in_step(self, choice: str, may_take_in: bool) -> None:
        kept = KeptFile.objects.get(project=self.project_id, part=self.PART)
        text, name = self.file.read(), self.file.name
        self._require_unchanged()
        # Another branch may lack the file, and an editor may empty it before it writes.
        self._is_there = bool(text.strip()) or not kept.text.strip()
        if not self._is_there and choice != "write":
            title = f"{name} is {'empty' if self._stamp else 'gone'}."
            advice = f"{SAFE} If the file comes back, it is merged."
            raise Trouble(title, advice, {"write": "Write it again"})
        if self._is_there and text != kept.text:
            if not may_take_in:
                raise self.trouble or NotYetError
            self.take_in(kept, text, choice)
        if choice == "utf-8":
            self.file.spelling = Spelling(newline=self.file.spelling.newline).for_excel()
        self.write_out(kept, "write" if choice == "utf-8" else choice)

    def show(self, trouble: Trouble | None, is_new: bool = False) -> None:
        if trouble != self.trouble or (trouble and is_new):
            self.shown = self.shown[0] + 1, trouble
            notifications.notify(notifications.project_group(self.project_id))


def remember(kept: KeptFile, text: str, **facts: Any) -> None:
    if (text, facts) != (kept.text, kept.facts):
        kept.text, kept.facts = text, facts
        KeptFile.objects.filter(pk=kept.pk).update(text=text, facts=facts)

"""A campaign's folder. It holds all that is needed to resume the campaign or report on it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from citengine.bench.published import check_relevant
from citengine.bench.records import Case, Facts, Key, Measurement, Plan, Published, Record, Source
from citengine.bench.selection import candidates, chosen
from citengine.errors import OptionError, Problem

R = TypeVar("R", bound=Record)


class _Contents(Record, frozen=True):
    """`files` names each model's copy, by the hash of its text."""

    plan: Plan
    candidates: list[Case]
    files: dict[str, str]


class Campaign:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def create(
        cls,
        folder: Path,
        plan: Plan,
        sources: Sequence[Source],
        published: Sequence[Published] = (),
    ) -> "Campaign":
        """Where the folder already has this very campaign, its results so far stay."""
        texts = {source.name: source.text.encode(errors="replace") for source in sources}
        if not texts:
            raise OptionError("There is no model.")
        check_relevant(published, texts)
        cases = candidates(plan, list(texts), published)
        if not cases:
            raise OptionError("No model fits these options.")
        files = {name: f"{sha256(texts[name]).hexdigest()[:16]}.txt" for name, _ in cases}
        contents, campaign = _Contents(plan=plan, candidates=cases, files=files), cls(folder)
        if (folder / "plan.json").exists():
            if campaign._contents != contents:
                message = "holds a campaign with other models or options. Choose another folder."
                raise OptionError(Problem(message, str(folder)))
        else:
            if any(folder.glob("*.jsonl")):
                raise OptionError(Problem("holds other results. Choose another.", str(folder)))
            (folder / "models").mkdir(parents=True, exist_ok=True)
            for name, file in files.items():
                (folder / "models" / file).write_bytes(texts[name])
            campaign._replace("plan.json", contents.model_dump_json(indent=1))
        if published:
            campaign._keep_published(published)
        return campaign

    @property
    def plan(self) -> Plan:
        return self._contents.plan

    @property
    def models(self) -> list[str]:
        return list(self._contents.files)

    def text(self, model: str) -> str:
        return (self.folder / "models" / self._contents.files[model]).read_bytes().decode()

    def suite_path(self, key: Key) -> Path:
        """Names are the user's text, so the model's position keeps files apart."""
        name = "".join(c if c.isalnum() or c in "_-" else "_" for c in key.model[:50])
        folder = f"{self.models.index(key.model) + 1}-{name}"
        return self.folder / "suites" / folder / f"{key.file_stem}.csv"

    def facts(self) -> dict[str, Facts]:
        return {each.model: each for each in self._read("models.jsonl", Facts)}

    def cases(self) -> list[Case]:
        return chosen(self.plan.selection, self._contents.candidates, self.facts())

    def results(self) -> dict[Key, Measurement]:
        return {each.key: each for each in self._read("runs.jsonl", Measurement)}

    def published(self) -> list[Published]:
        return self._read("published.jsonl", Published)

    def publish(self, results: Sequence[Published]) -> None:
        check_relevant(results, self.models)
        self._keep_published(results)

    def _keep_published(self, results: Sequence[Published]) -> None:
        ours = (row for row in results if row.model in self._contents.files)
        self._replace("published.jsonl", "".join(row.model_dump_json() + "\n" for row in ours))

    def add(self, record: Facts | Measurement) -> None:
        path = self.folder / ("models.jsonl" if isinstance(record, Facts) else "runs.jsonl")
        with path.open("a", encoding="utf-8") as file:
            file.write(record.model_dump_json() + "\n")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps a second writer out, and drops a line that an interrupted one left unfinished."""
        with (self.folder / "lock").open("w") as lock:
            try:
                os.lockf(lock.fileno(), os.F_TLOCK, 0)
            except OSError as error:
                raise OptionError(Problem("is already being run.", str(self.folder))) from error
            for path in self.folder.glob("*.jsonl"):
                os.truncate(path, path.read_bytes().rfind(b"\n") + 1)
            yield

    @cached_property
    def _contents(self) -> _Contents:
        path = self.folder / "plan.json"
        if not path.is_file():
            raise OptionError(Problem("holds no campaign.", str(self.folder)))
        return _parsed(_Contents, path.read_bytes(), path)

    def _read(self, name: str, kind: type[R]) -> list[R]:
        path = self.folder / name
        lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
        return [_parsed(kind, line, path) for line in lines if line.strip()]

    def _replace(self, name: str, text: str) -> None:
        draft = self.folder / f"{name}.draft"
        draft.write_text(text, "utf-8", newline="")
        draft.replace(self.folder / name)


def _parsed(kind: type[R], data: bytes, path: Path) -> R:
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        message = f"is damaged: {error.errors()[0]['msg']}."
        raise OptionError(Problem(message, str(path))) from error

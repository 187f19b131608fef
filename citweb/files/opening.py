"""From the files on the command line to their projects."""

import os
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from django.db import transaction

from citengine import CitError
from citengine.languages import LANGUAGES, require_model_text
from citengine.projects import is_project_file
from citweb.examples import starter_model
from citweb.files.disk import FileError, NamedFile
from citweb.files.keeper import Keeper
from citweb.files.parts import ModelKeeper, SeedsKeeper
from citweb.files.suite import SuiteKeeper
from citweb.models import KeptFile, Project, no_seeds
from citweb.projects.converting import NATIVE
from citweb.projects.services import new_project, open_file
from citweb.web.errors import RequestError
from citweb.web.text import storable

# The `part` of a project file, which is read and never written.
SOURCE = "source"


@dataclass(frozen=True)
class Named:
    """What the command line says."""

    model: Path
    seeds: Path | None = None
    suite: Path | None = None
    encoding: str | None = None


class Opening:
    """Checks the files at once, and stores nothing until `open`. Both raise `FileError`."""

    def __init__(self, named: Named) -> None:
        paths = {"model_text": named.model, "seeds": named.seeds, "suite": named.suite}
        self._files = {part: NamedFile(p, named.encoding) for part, p in paths.items() if p}
        self._model, self._text, self._packed = self._files["model_text"], "", b""
        if len({_key(file) for file in self._files.values()}) < len(self._files):
            raise FileError("the model, the seeds and the suite each need a file of their own.")
        for part, file in self._files.items():
            try:
                self._check(part, file)
            except FileError as error:
                raise FileError(f"{paths[part]}: {error}") from error
            except CitError as error:
                raise FileError(f"{paths[part]}: {error.problems[0].message}") from error

    def _check(self, part: str, file: NamedFile) -> None:
        data = file.read_bytes()
        if not file.path.parent.is_dir():
            raise FileError("Its folder does not exist.")
        if part != "model_text":
            kinds = (".csv", ".tsv") if part == "seeds" else (".csv",)
            if Path(file.name).suffix.lower() not in kinds:
                raise FileError("Only a .csv file can be kept. Import a workbook in the IDE.")
        elif is_project_file(file.name, data):
            self._packed = data
            if not data or len(self._files) > 1:
                raise FileError(
                    "A project file is only imported. To keep a project in files, name a model."
                    if data
                    else "There is no such file, or it is empty."
                )
        elif not (file.stamp() or file.path.suffix):
            # Such as `citweb help`.
            raise FileError(f"There is no such file. To start a model, name {file.name}.ctw.")
        else:
            self._text = file.read()
            require_model_text(self._text, file.name)

    def open(self) -> tuple[Project, list[Keeper], str]:
        """The project, its keepers, and what to tell the user. It needs the workers."""
        if self._packed:
            said = f"{self._model.name} is imported. Edits are not saved to it: export the project."
            return self._imported(self._packed), [], said
        with transaction.atomic():
            project = self._known("model_text")
            is_new = not (project or self._model.stamp())
            project = project or self._new_project()
            for part, file in self._files.items():
                own = KeptFile.objects.filter(project=project, part=part)
                own.exclude(path=_key(file)).delete()
                own.get_or_create(project=project, part=part, path=_key(file))
        keepers: list[Keeper] = [ModelKeeper(project.id, self._model)]
        if seeds := self._files.get("seeds"):
            keepers.append(SeedsKeeper(project.id, seeds))
        if suite := self._files.get("suite"):
            keepers.append(SuiteKeeper(project.id, suite, tuple(keepers)))
        # So that the page opens on today's text.
        keepers[0].look()
        lines = [f"Edits are saved to {self._model.place}{', which is a new file' * is_new}."]
        # A mistyped name would otherwise go unnoticed.
        lines += (
            f"Its {part} will be in {file.place}, which is a new file."
            for part, file in self._files.items()
            if file is not self._model and not file.stamp()
        )
        return project, keepers, "\n".join(lines)

    def _known(self, part: str, **conditions: str) -> Project | None:
        kept = KeptFile.objects.filter(part=part, path=_key(self._model), **conditions).last()
        return kept.project if kept else None

    def _new_project(self) -> Project:
        name = Path(self._model.name)
        # The starter is in the native language.
        others = (each for key, each in LANGUAGES.items() if key != NATIVE)
        is_native = not any(name.suffix[1:].lower() in each.extensions for each in others)
        is_blank = not self._text.strip()
        text = starter_model() if is_blank and is_native else self._text
        project = new_project(None, name.stem, text, no_seeds(), in_form=is_blank)
        path = _key(self._model)
        KeptFile.objects.create(project=project, part="model_text", path=path, text=self._text)
        return project

    def _imported(self, data: bytes) -> Project:
        """The same file gives the same project, and a changed one a new project."""
        digest = sha256(data).hexdigest()
        if project := self._known(SOURCE, text=digest):
            return project
        try:
            project = open_file(None, self._model.name, data)
        except (RequestError, CitError) as error:
            raise FileError(str(error)) from error
        KeptFile.objects.create(project=project, part=SOURCE, path=_key(self._model), text=digest)
        return project


def _key(file: NamedFile) -> str:
    """`realpath` gives a file that exists its own letter case on Windows, but not a new one."""
    return storable(os.path.normcase(file.path))

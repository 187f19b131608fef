"""The languages in which a project's model can be written."""

from typing import NamedTuple

from citengine.model import Language


class Naming(NamedTuple):
    title: str
    extension: str


LANGUAGES: dict[Language, Naming] = {
    "ctwedge": Naming("CTWedge", "ctw"),
    "pict": Naming("PICT", "pict"),
    "acts": Naming("ACTS", "txt"),
}

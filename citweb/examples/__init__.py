"""The examples on the home page. Each is a model file here, and perhaps a table of seeds."""

from dataclasses import dataclass
from importlib.resources import files

from citengine.tables import read_table
from citweb.models import Seeds, no_seeds
from citweb.seeds.table import appended

_FOLDER = files(__name__)


@dataclass(frozen=True)
class Example:
    slug: str
    title: str
    summary: str
    teaches: str

    @property
    def model_text(self) -> str:
        return (_FOLDER / f"{self.slug}.ctw").read_text(encoding="utf-8")

    @property
    def seeds(self) -> Seeds:
        file = _FOLDER / f"{self.slug}.csv"
        if not file.is_file():
            return no_seeds()
        return appended(no_seeds(), read_table(file.read_bytes(), None, file.name))


EXAMPLES = {
    example.slug: example
    for example in [
        Example(
            "checkout",
            "Web shop checkout",
            "Builds on five hand-written tests, some partial and some out of date.",
            "Seeds",
        ),
        Example(
            "mobile",
            "Mobile app devices",
            "Platforms, screens, languages and networks for a release check.",
            "The basics",
        ),
        Example(
            "flights",
            "Flight booking",
            "Passenger counts that must add up, and airports that must differ.",
            "Arithmetic",
        ),
        Example(
            "insurance",
            "Drivers and cars",
            "Age bands tested at their boundaries, and a question that only some are asked.",
            "Classes of values",
        ),
        Example(
            "quote",
            "Insurance quote form",
            "Named rules, invalid inputs, and a rating table that gives every test its premium.",
            "Business rules",
        ),
        Example(
            "transfer",
            "Bank transfer",
            "Inputs that must be refused, and an expected result for every test.",
            "Richer models",
        ),
        Example(
            "database",
            "Database cluster",
            "Twenty settings. Try strength 3, and watch the suite shrink.",
            "A larger model",
        ),
    ]
}


def starter_model() -> str:
    return (_FOLDER / "starter.ctw").read_text(encoding="utf-8")

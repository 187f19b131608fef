"""The stored form of a suite: JSON that every later release must be able to open.

Each field is spelled out, so that a change to the engine's classes cannot change the form by
accident. To change it, raise `VERSION` and teach `load_suite` the older versions. The document
and each parameter are objects, so that a later version can add keys and default them here.
`citweb.projectfile.schema` describes the same form, for documents that come from outside.
"""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from citengine.analysis.report import InvalidTest, LowerBound, Report
from citengine.errors import Span
from citengine.generation.suite import DroppedSeed, Repair, Seed, Suite
from citengine.model import Constant, Constraint, Model, Parameter, Value, label
from citweb.problems import MODEL_SOURCE, dump_problem, load_problem
from citweb.refusals import RefusalError

VERSION = 1

Document = dict[str, Any]


class Evolution(NamedTuple):
    """The suite starts with `carried` tests of the run numbered `source`.

    Its first dropped seeds are tests of that run too, and `dropped_ids` has their IDs.
    """

    source: int
    carried: int
    dropped_ids: list[int]


def dump_suite(suite: Suite, ids: Iterable[int], evolution: Evolution | None = None) -> Document:
    """`ids` has a number for each test, which stays with it when it moves."""
    return {
        "version": VERSION,
        "model_name": suite.model.name,
        "parameters": list(map(dump_parameter, suite.model.parameters)),
        "rows": [list(row) for row in suite.rows],
        "free": list(map(sorted, suite.free)),
        "results": _dump_results(suite),
        "ids": list(ids),
        "evolution": evolution._asdict() if evolution else None,
        "report": _dump_report(suite.report),
        "lower_bound": {"size": suite.lower_bound.size, "reason": suite.lower_bound.reason},
        "covered_by_seeds": suite.covered_by_seeds,
        "extra_columns": list(suite.extra_columns),
        "seeds": [
            {
                "row": seed.row,
                "kept": sorted(seed.kept),
                "released": sorted(seed.released),
                "extras": list(seed.extras),
                "in_model": seed.in_model,
            }
            for seed in suite.seeds
        ],
        "repairs": [
            {
                "row": repair.row,
                "index": repair.index,
                "parameter": repair.parameter,
                "old": repair.old,
                "new": _dump_value(repair.new),
                "reason": repair.reason,
                "constraints": _dump_quotes(repair.constraints),
            }
            for repair in suite.repairs
        ],
        # Cells are pairs, because a database may reorder an object's keys.
        "dropped": [
            {
                "row": seed.row,
                "reason": seed.reason,
                "cells": _pairs(seed.cells),
                "in_model": seed.in_model,
            }
            for seed in suite.dropped
        ],
        "notes": [dump_problem(note) for note in suite.notes],
    }


def load_suite(document: Document, model_text: str) -> Suite:
    """Parses and solves nothing, so it is quick, and does not depend on today's language.

    The model has its parameters and text but no constraints or rules, and a blamed constraint is
    only a quotation. To solve anything, replace the model with a parsed one.
    """
    if document["version"] > VERSION:
        raise RefusalError("This suite was made by a newer citweb. Upgrade to open it.")
    parameters = tuple(
        Parameter(
            p["name"],
            tuple(map(_load_value, p["values"])),
            Span(*p["span"]),
            frozenset(p["negatives"]),
        )
        for p in document["parameters"]
    )
    return Suite(
        model=Model(document["model_name"], parameters, text=model_text, source=MODEL_SOURCE),
        rows=tuple(map(tuple, document["rows"])),
        free=tuple(map(frozenset, document["free"])),
        report=_load_report(document["report"]),
        lower_bound=LowerBound(document["lower_bound"]["size"], document["lower_bound"]["reason"]),
        covered_by_seeds=document["covered_by_seeds"],
        extra_columns=tuple(document["extra_columns"]),
        seeds=tuple(
            Seed(
                s["row"],
                frozenset(s["kept"]),
                frozenset(s["released"]),
                tuple(s["extras"]),
                s["in_model"],
            )
            for s in document["seeds"]
        ),
        repairs=tuple(
            Repair(
                row=r["row"],
                index=r["index"],
                parameter=r["parameter"],
                old=r["old"],
                new=_load_value(r["new"]),
                reason=r["reason"],
                constraints=_load_quotes(r["constraints"]),
            )
            for r in document["repairs"]
        ),
        dropped=tuple(
            DroppedSeed(d["row"], d["reason"], dict(d["cells"]), d["in_model"])
            for d in document["dropped"]
        ),
        notes=tuple(map(load_problem, document["notes"])),
    )


def load_evolution(document: Document) -> Evolution | None:
    return Evolution(**document["evolution"]) if document["evolution"] else None


def load_results(document: Document) -> dict[str, list[str | None]]:
    """The expected results, column by column. A cell is None where the rules do not settle it."""
    return {result["name"]: result["cells"] for result in document["results"]}


def dump_parameter(parameter: Parameter) -> Document:
    return {
        "name": parameter.name,
        "values": list(map(_dump_value, parameter.values)),
        "negatives": sorted(parameter.negatives),
        "span": list(parameter.span),
    }


def _dump_value(value: Value) -> Any:
    """As a JSON number, a decimal would lose its digits."""
    return {"decimal": label(value)} if isinstance(value, Decimal) else value


def _load_value(data: Any) -> Value:
    value: Value = Decimal(data["decimal"]) if isinstance(data, dict) else data
    return value


def _dump_results(suite: Suite) -> list[Document]:
    def cell(index: int, name: str) -> str | None:
        value = suite.results(index)[name]
        return None if value is None else label(value)

    return [
        {"name": result.name, "cells": [cell(index, result.name) for index in range(len(suite))]}
        for result in suite.model.results
    ]


def _dump_report(report: Report) -> Document:
    return {
        "strength": report.strength,
        "mixed": report.mixed,
        "tests": report.tests,
        "covered": report.covered,
        "missing": report.missing,
        "infeasible": report.infeasible,
        "gains": list(report.gains),
        "invalid_tests": [
            {
                "index": test.index,
                "row": test.row,
                "reason": test.reason,
                "constraints": _dump_quotes(test.constraints),
            }
            for test in report.invalid_tests
        ],
        "missing_tuples": [_pairs(values) for values in report.missing_tuples],
        "notes": [dump_problem(note) for note in report.notes],
    }


def _load_report(data: Document) -> Report:
    return Report(
        strength=data["strength"],
        mixed=data["mixed"],
        tests=data["tests"],
        covered=data["covered"],
        missing=data["missing"],
        infeasible=data["infeasible"],
        gains=tuple(data["gains"]),
        invalid_tests=tuple(
            InvalidTest(t["index"], t["row"], t["reason"], _load_quotes(t["constraints"]))
            for t in data["invalid_tests"]
        ),
        missing_tuples=tuple(map(dict, data["missing_tuples"])),
        notes=tuple(map(load_problem, data["notes"])),
    )


def _dump_quotes(constraints: Iterable[Constraint]) -> list[Document]:
    return [{"text": constraint.text, "span": list(constraint.span)} for constraint in constraints]


def _load_quotes(quotes: Iterable[Document]) -> tuple[Constraint, ...]:
    located = ((quote["text"], Span(*quote["span"])) for quote in quotes)
    return tuple(Constraint(Constant(True, span), text, span) for text, span in located)


def _pairs(mapping: dict[str, Any]) -> list[list[Any]]:
    return [list(pair) for pair in mapping.items()]

"""Putting an inquiry into plain words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from citengine.analysis.results import expected_results
from citengine.diagnosis.candidates import LARGEST_SIZE, Failures
from citengine.diagnosis.chooser import Chooser
from citengine.diagnosis.columns import Combination, holds
from citengine.diagnosis.evidence import Evidence
from citengine.diagnosis.explanations import Fault, positions
from citengine.diagnosis.findings import Diagnosis, Finding, FollowUp, Remark
from citengine.diagnosis.inquiry import Inquiry, Proposal
from citengine.diagnosis.leads import Lead
from citengine.model import NOT_APPLICABLE, label
from citengine.wording import counted, listed


class Telling:
    """`labels` names each outcome's test."""

    def __init__(
        self, inquiry: Inquiry, evidence: Evidence, chooser: Chooser, labels: Sequence[str]
    ) -> None:
        self._inquiry, self._evidence, self._labels = inquiry, evidence, labels
        self._columns, self._finder = chooser.columns, chooser.finder
        self._refused = [r for r in evidence.passed if self._columns.is_negative(enumerate(r))]
        explained = {at for lead in inquiry.leads for at in positions(lead.fault.failures)}
        self._unexplained = sum(1 << at for at in range(len(inquiry.failed)) if at not in explained)

    def diagnosis(self, planned: Sequence[str]) -> Diagnosis:
        """`planned` has each planned test's ID, which may be empty."""
        inquiry = self._inquiry
        causes = sorted(map(self._cause, inquiry.causes), key=lambda f: (-len(f.failed), f.failed))
        suspects = map(self._suspect, inquiry.suspects())
        return Diagnosis(
            self._summary(planned),
            [*causes, *suspects],
            list(self._follow_ups()),
            list(self._remarks()),
            tuple(sorted(inquiry.awaited)),
            inquiry.notes,
        )

    def _outcomes(self, failures: Failures) -> tuple[int, ...]:
        rows = (self._inquiry.failed[at] for at in positions(failures))
        return tuple(sorted(at for row in rows for at in self._evidence.failed[row]))

    def _named(self, outcomes: Iterable[int]) -> str:
        return listed(list(dict.fromkeys(self._labels[at] for at in outcomes)), 6)

    def _seen(self, fault: Fault) -> str:
        failed = counted(fault.failures.bit_count(), "failed test")
        if any(holds(row, fault.combination) for row in self._refused):
            return f"In {failed}, and in no passed test with valid inputs."
        return f"In {failed} and no passed one."

    def _suspect(self, fault: Fault) -> Finding:
        values, text = (
            self._columns.values(fault.combination),
            self._columns.text(fault.combination),
        )
        return Finding(values, text, False, self._outcomes(fault.failures), self._seen(fault))

    def _cause(self, lead: Lead) -> Finding:
        said, twins = [self._seen(lead.fault)], lead.inseparable
        if not lead.combination:
            said, twins = ["Every test fails, whatever its values."], []
        elif lead.own.bit_count() > 1:
            said.append("It still failed when the other values were changed.")
        else:
            said.append("No other valid test could put it to the proof.")
        same = [twin for twin in twins if self._are_equivalent(lead.combination, twin)]
        if same:
            said.append(f"The constraints make it inseparable from {self._either(same)}.")
        if hidden := [twin for twin in twins if twin not in same]:
            said.append(
                f"Only a test with another fault in it could tell it from {self._either(hidden)}."
            )
        return Finding(
            self._columns.values(lead.combination),
            self._columns.text(lead.combination),
            True,
            self._outcomes(lead.fault.failures),
            " ".join(said),
            tuple(map(self._columns.values, twins)),
        )

    def _are_equivalent(self, one: Combination, other: Combination) -> bool:
        allows, ban = self._finder.allows, self._finder.ban
        return not allows(one, [ban(other)]) and not allows(other, [ban(one)])

    def _either(self, combinations: Sequence[Combination]) -> str:
        return listed([f"'{self._columns.text(each)}'" for each in combinations], 3)

    def _follow_ups(self) -> Iterator[FollowUp]:
        model, proposals = self._columns.model, self._inquiry.proposals
        results = expected_results(model, [each.row[: len(model.names)] for each in proposals])
        for proposal, expected in zip(proposals, results, strict=True):
            values = self._columns.values(enumerate(proposal.row))
            yield FollowUp(
                {name: values.get(name) for name in model.names},
                {name: label(values.get(name, NOT_APPLICABLE)) for name in model.names},
                "confirm" if proposal.purpose == "refute" else proposal.purpose,
                self._reason(proposal),
                {
                    result.name: "" if value is None else label(value)
                    for result, value in zip(model.results, expected, strict=True)
                },
            )

    def _reason(self, proposal: Proposal) -> str:
        if (lead := proposal.lead) is None:
            return "Covers combinations that only failed tests held."
        if proposal.purpose == "narrow":
            return f"Narrows down why {self._named(self._outcomes(1 << lead.anchor))} failed."
        if not lead.combination:
            return "Shows whether any test can pass."
        verdict = "Fails" if proposal.purpose == "confirm" else "Passes"
        return f"{verdict} if the cause is {self._columns.text(lead.combination)}."

    def _remarks(self) -> Iterator[Remark]:
        evidence = self._evidence
        for tests in evidence.flaky.values():
            message = (
                f"The same test both passed and failed ({self._named(tests)}), so it is flaky: "
                "something that the model lacks decides its outcome. It counts as no evidence."
            )
            yield Remark("flaky", tuple(tests), message)
        if unexplained := self._outcomes(self._unexplained):
            message = (
                f"No combination of up to {LARGEST_SIZE} values was found to explain the failure "
                f"of {self._named(unexplained)}. Execute it again: the failure may be flaky, or "
                "depend on something that the model lacks."
            )
            yield Remark("unexplained", unexplained, message)
        for lead in self._inquiry.stuck:
            message = (
                f"'{self._columns.text(lead.combination)}' cannot be confirmed: the tests that "
                "could settle it are blocked or flaky, or need an unavailable value."
            )
            yield Remark("unavailable", self._outcomes(lead.own), message)
        for at, reason in evidence.breaking.items():
            held = (c for c in self._inquiry.causes if holds(evidence.rows[at], c.combination))
            why = "If that is on purpose, the system may not enforce the rule."
            if cause := next(held, None):
                why = f"It may have failed only because of {self._columns.text(cause.combination)}."
            yield Remark("broken-rule", (at,), f"Failed: {self._labels[at]}. {reason} {why}")
        for reason, some in _by_reason(evidence.set_aside):
            yield Remark("set-aside", some, f"Left out: {self._named(some)}. {reason}")

    def _summary(self, planned: Sequence[str]) -> str:
        inquiry, evidence = self._inquiry, self._evidence
        settled = {at for lead in inquiry.causes for at in positions(lead.fault.failures)}
        failed, said = len(inquiry.failed), []
        if causes := len(inquiry.causes):
            share = f"{len(settled):,} of the {failed:,} failed tests"
            if len(settled) == failed:
                share = f"all {failed:,} failed tests" if failed > 1 else "the failed test"
            said.append(
                f"{counted(causes, 'confirmed cause')} explain{'s' * (causes == 1)} {share}."
            )
        elif failed:
            said.append(f"{counted(failed, 'test')} failed, and no cause is confirmed.")
        elif evidence.flaky or evidence.breaking or evidence.set_aside:
            said.append("No failure can be put down to a combination.")
        else:
            said.append("No test failed." if self._labels else "No test has an outcome yet.")
        if flaky := len(evidence.flaky):
            said.append(f"{counted(flaky, 'flaky test')} {'are' if flaky > 1 else 'is'} left out.")
        if count := len(inquiry.proposals):
            aim = ", to cover again what only failed tests held"
            covering = inquiry.proposals[0].purpose == "cover"
            said.append(f"Execute {counted(count, 'follow-up test')} next{aim * covering}.")
        elif inquiry.awaited:
            names = [planned[at] for at in sorted(inquiry.awaited)]
            some = listed(names, 6) if all(names) else counted(len(names), "planned test")
            said.append(f"Execute {some} to learn more.")
        return " ".join(said)


def _by_reason(reasons: dict[int, str]) -> Iterator[tuple[str, tuple[int, ...]]]:
    tests = defaultdict(list)
    for at, reason in reasons.items():
        tests[reason].append(at)
    return ((reason, tuple(some)) for reason, some in tests.items())

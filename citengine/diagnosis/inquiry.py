"""One round of diagnosis: weigh the explanations, judge the best, and choose the next tests."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from citengine.diagnosis.candidates import CandidateFinder
from citengine.diagnosis.chooser import Chooser
from citengine.diagnosis.columns import Row
from citengine.diagnosis.evidence import Evidence
from citengine.diagnosis.explanations import Explanations, Fault
from citengine.diagnosis.leads import Lead, simplest
from citengine.diagnosis.narrowing import LEAST_GAIN, Narrowing
from citengine.diagnosis.recovering import Recovering
from citengine.errors import LimitError, Problem

Purpose = Literal["narrow", "confirm", "refute", "cover"]

MOST_SUSPECTS = 100
_SAMPLE = 256
# A round follows so many leads, each with at most so many tests.
_MOST_LEADS, _MOST_TESTS = 4, 4


class Proposal(NamedTuple):
    row: Row
    purpose: Purpose
    lead: Lead | None = None


class Inquiry:
    """`awaited` are the positions of the planned tests that stand in for follow-ups.

    `stuck` are the leads that no test which may be handed out can settle.
    """

    def __init__(
        self, evidence: Evidence, chooser: Chooser, planned: Sequence[Row], strength: int
    ) -> None:
        self._chooser, self._planned = chooser, planned
        finder = CandidateFinder(evidence, chooser)
        self.failed = finder.failed
        self._explanations = Explanations(finder)
        self._sample = self._explanations.sample(_SAMPLE, chooser.chance)
        best = simplest(self._explanations.likeliest(), finder)
        if best and not evidence.passed and self._leave_nothing(best):
            best = [Fault((), (1 << len(self.failed)) - 1)]
        self.leads = [Lead(fault, best, self._sample, finder, chooser) for fault in best]
        self.causes = [lead for lead in self.leads if lead.is_confirmed]
        self.proposals: list[Proposal] = []
        self.awaited: set[int] = set()
        self.stuck: list[Lead] = []
        self._evidence, self._strength = evidence, strength
        self.notes: tuple[Problem, ...] = ()
        # A test that covers again is near a failure and holds no lead: a good start for narrowing.
        self._starts, followed = self._covering(), 0
        for lead in self.leads:
            if lead not in self.causes and followed < _MOST_LEADS:
                if self._follow(lead):
                    followed += 1
                else:
                    self.stuck.append(lead)
        if not followed:
            self._propose(Proposal(row, "cover") for row in self._covering(planned))

    def _leave_nothing(self, faults: Sequence[Fault]) -> bool:
        """Whether every valid test holds one of them."""
        finder = self._chooser.finder
        return not finder.allows((), [finder.ban(*(fault.combination for fault in faults))])

    def _follow(self, lead: Lead) -> bool:
        narrowing = Narrowing(lead, self._sample, self._chooser)
        if helpful := [
            at
            for at, row in enumerate(self._planned)
            if narrowing.gain(row) > LEAST_GAIN or lead.is_tested_by(row)
        ]:
            self.awaited.update(helpful)
            return True
        proofs = chain(
            (Proposal(row, "confirm", lead) for row in lead.tests_with()),
            (Proposal(row, "refute", lead) for row in lead.tests_without()),
        )
        halving = (Proposal(row, "narrow", lead) for row in narrowing.tests(self._starts))
        return any(self._propose(islice(each, _MOST_TESTS)) for each in (halving, proofs))

    def _covering(self, planned: Sequence[Row] = ()) -> Iterator[Row]:
        if spoilt := [*self._evidence.failed, *self._evidence.flaky]:
            avoided = [lead.combination for lead in self.leads]
            try:
                recovering = Recovering(self._chooser, spoilt, avoided, self._strength)
            except LimitError as error:
                self.notes = (Problem(str(error), severity="warning"),)
                return
            recovering.cover(self._evidence.passed)
            self.awaited.update(at for at, row in enumerate(planned) if recovering.cover([row]))
            yield from recovering.tests()

    def _propose(self, proposals: Iterable[Proposal]) -> bool:
        before = len(self.proposals)
        for proposal in proposals:
            self.proposals.append(proposal)
            self._chooser.take(proposal.row)
        return len(self.proposals) > before

    def suspects(self) -> list[Fault]:
        """Candidates for the failures that have no confirmed cause, the likeliest first.

        One that only adds values to a likelier one is left out.
        """
        unsettled = sum(lead.own for lead in self.leads if lead not in self.causes)
        if not unsettled:
            return []
        chances = self._explanations.chances(MOST_SUSPECTS)
        for lead in self.leads:
            chances.setdefault(lead.fault, 0.0)
        ranked = sorted(chances, key=lambda f: (-round(chances[f], 9), len(f.combination)))
        listed, suspects = [set(lead.combination) for lead in self.causes], list[Fault]()
        for fault in ranked:
            cells = set(fault.combination)
            if len(suspects) == MOST_SUSPECTS:
                break
            if fault.failures & unsettled and not any(each <= cells for each in listed if each):
                listed.append(cells)
                suspects.append(fault)
        return suspects

"""Whatever is done to a project, and in any order, no ID changes its values unreported."""

from operator import attrgetter

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from citengine.seeds import recalling
from citengine.suites.stored import StoredSuite
from citweb.models import Project, Status
from citweb.runs import ids, services
from tests.citweb.support.desk import Desk

POOLS = {"os": ["Mac", "Linux", "BSD"], "web": ["IE", "Edge", "Arc"], "lang": ["EN", "DE", "FR"]}
NAMES = st.sampled_from([*POOLS, "size"])
PICKS = st.integers(0, 20)


class Session(RuleBasedStateMachine):
    """A tester who edits the model and the seeds, and takes every action, on any earlier run."""

    def __init__(self, client):
        super().__init__()
        self.desk = Desk(client, Project.objects.create(name="Any").id)
        self.domains = {"os": ["Mac", "Linux"], "web": ["IE", "Edge"], "size": ["1", "2"]}
        self.forbidden, self.last, self.done = {}, {}, []

    @initialize(as_seeds=st.booleans())
    def begin(self, as_seeds):
        self.write()
        self.desk.seed([{"ID": "A", "os": "Mac"}, {"ID": "B", "os": "Linux", "web": "IE"}])
        self.run("runs/")
        if as_seeds:
            self.desk.do("runs/1/as-seeds/")

    def write(self):
        lines = [f"{name}: {{{', '.join(values)}}}" for name, values in self.domains.items()]
        if self.forbidden and all(v in self.domains.get(n, ()) for n, v in self.forbidden.items()):
            lines += [
                "Constraints: #",
                " || ".join(f"{n} != {v}" for n, v in self.forbidden.items()),
                "#",
            ]
        self.desk.save(model_text="Model M Parameters: " + " ".join(lines))

    @rule(name=st.sampled_from(list(POOLS)), picks=st.sets(st.integers(0, 2)), then=PICKS)
    def change_a_parameter(self, name, picks, then):
        if picks:
            self.domains[name] = [POOLS[name][pick] for pick in sorted(picks)]
        elif name != "os":
            self.domains.pop(name, None)
        self.write()
        self.act(then, 0)

    @precondition(lambda self: "web" in self.domains)
    @rule(between=PICKS, then=PICKS)
    def comment_a_parameter_out_for_a_while(self, between, then):
        values = self.domains.pop("web")
        self.write()
        self.act(1, 0)
        self.act(between, 0)
        self.domains["web"] = values[::-1]
        self.write()
        self.act(then, 0)

    @rule(name=NAMES, pick=PICKS, then=PICKS)
    def forbid_a_pair(self, name, pick, then):
        values = self.domains.get(name, ["none"])
        self.forbidden = {name: values[pick % len(values)], "size": "1"}
        self.write()
        self.act(then, 0)

    @precondition(lambda self: self.desk.seeds)
    @rule(row=PICKS, name=NAMES, pick=st.integers(0, 4), then=PICKS)
    def edit_or_delete_a_seed(self, row, name, pick, then):
        seeds = self.desk.seeds
        if text := [*POOLS.get(name, "123"), " ", None][pick]:
            seeds[row % len(seeds)][name] = text.strip()
        else:
            del seeds[row % len(seeds)]
        self.desk.seed(seeds)
        self.act(then, 0)

    @rule(action=PICKS, back=st.integers(0, 2))
    def act(self, action, back):
        number = self.done[max(-1 - back, -len(self.done))]
        kind = ["", "update", "update", "", "as-seeds", "shrink", "raise"][action % 7]
        if kind == "as-seeds":
            self.desk.do(f"runs/{number}/as-seeds/")
        else:
            self.run(f"runs/{number}/{kind}/" if kind else "runs/", random_seed=action)

    def run(self, path, **options):
        self.desk.do(path, **options)
        if (run := self.desk.run).status != Status.DONE:
            assert "strength" in run.problems[0]["message"].lower()
            return
        self.done.append(run.number)
        told = {
            (r["Test ID"], r["Column"], r["Old value"], r["New value"]) for r in self.desk.changes()
        }
        for test_id, cells in self.desk.tests().items():
            test = {name: cells[name] for name in run_names(run)}
            for name, old in self.last.get(test_id, {}).items():
                assert test.get(name, old) == old or (test_id, name, old, test[name]) in told
            self.last[test_id] = self.last.get(test_id, {}) | test


def run_names(run):
    return [parameter["name"] for parameter in run.snapshot.suite["parameters"]]


def as_if_all_were_read(function, position, *compared):
    """It checks that the suites which the index picks give what all of them would."""

    def checked(*arguments):
        project = Project.objects.latest("created")
        every = [
            StoredSuite.load(r.snapshot.suite) for r in project.runs.filter(status=Status.DONE)
        ]
        found = function(*arguments)
        expected = function(*arguments[:position], every, *arguments[position + 1 :])
        assert attrgetter(*compared)(found) == attrgetter(*compared)(expected)
        return found

    return checked


def test_no_id_ever_changes_its_values_without_a_report(desk, monkeypatch):
    monkeypatch.setattr(services, "SHRINK_SECONDS", 0.01)
    monkeypatch.setattr(
        ids, "assign_ids", as_if_all_were_read(ids.assign_ids, 1, "ids", "changes", "notes")
    )
    monkeypatch.setattr(recalling, "recalled", as_if_all_were_read(recalling.recalled, 2, "tests"))
    chosen = settings(
        max_examples=max(settings.default.max_examples // 10, 3),
        stateful_step_count=8,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Session(desk.client), settings=chosen)

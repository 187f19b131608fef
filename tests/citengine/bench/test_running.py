import os
import signal
import subprocess
import sys

import psutil
import pytest

import citengine
from citengine import limits
from citengine.bench.records import Key, Source
from citengine.bench.running import run
from citengine.formats.tables import load_table
from citweb.load.installation import until
from tests.citengine.faulty import survivors

pytestmark = [pytest.mark.slow, pytest.mark.posix, pytest.mark.usefixtures("plugins", "declare")]


def only_result(campaign):
    run(campaign)
    (result,) = campaign.results().values()
    return result


@pytest.mark.parametrize(
    ("name", "outcome", "reason"),
    [
        ("exhaustive", "success", ""),
        ("chatty", "success", ""),
        ("invalid", "invalid", "invalid tests. Test"),
        ("incomplete", "incomplete", "It misses"),
        ("raising", "error", "ZeroDivisionError('a bug')"),
        ("crashing", "error", "ended by a signal"),
        ("fussy", "unsupported", "It has no arithmetic."),
    ],
)
def test_each_fault_is_classified(plan, capfd, name, outcome, reason):
    result = only_result(plan(name))
    assert result.outcome == outcome
    assert reason in result.reason
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "script", "outcome"),
    [
        ("hanging", "", "time-out"),
        ("tool", "trap '' TERM; sleep 600 & echo $$ $! > $PIDS; wait", "time-out"),
        ("tool", "sleep 600 & echo $! > $PIDS; exit 1", "error"),
        ("tool", "echo $$ > $PIDS; exec yes", "error"),
    ],
)
def test_no_process_or_file_is_left_behind(
    plan, declare, pids, tmp_path, monkeypatch, name, script, outcome
):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    monkeypatch.setattr(limits, "TABLE_BYTES", 1_000_000)
    declare("tool", script)
    result = only_result(plan(name, timeout=1.5 if outcome == "time-out" else 60))
    assert result.outcome == outcome
    assert survivors(pids) == []
    assert list(scratch.iterdir()) == []


def test_a_run_is_ended_at_the_memory_limit(plan):
    citengine.warm_up()
    result = only_result(plan("greedy", memory=psutil.Process().memory_info().rss // 10**6 + 200))
    assert result.outcome == "error"
    assert "memory limit" in result.reason


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_ending_the_command_ends_its_runs(plan, declare, pids, how):
    declare("tool", "sleep 600 & echo $$ $! $PPID > draft; mv draft $PIDS; wait")
    start = "import signal; signal.signal(2, signal.default_int_handler); import citengine.__main__"
    line = [sys.executable, "-c", start, "bench", "resume", plan("tool").folder]
    environment = os.environ | {"TMPDIR": str(pids.parent)}
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, env=environment) as command:
        until(lambda: pids.exists() or command.poll() is not None)
        assert command.poll() is None, command.stderr.read()
        command.send_signal(signal.Signals[how])
        assert "Traceback" not in command.stderr.read()
    assert survivors(pids) == []


def test_an_interrupted_campaign_resumes_where_it_was(plan):
    fields = {"strengths": (1, 2), "repetitions": 2}
    campaign = plan("default:effort=fast", "pmedici", **fields)

    def interrupt(step):
        if step[:2] == (3, 8):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(campaign, on_step=interrupt)
    before = campaign.results()
    with (campaign.folder / "runs.jsonl").open("a") as file:
        file.write('{"key": ["sho')
    steps = []
    run(plan("default:effort=fast", "pmedici", **fields), parallel=2, on_step=steps.append)
    after = campaign.results()
    counts = [step.done for step in steps if step.total == 8]
    assert (counts[0], counts[-1], counts) == (3, 8, sorted(counts))
    assert [after[key] for key in before] == list(before.values())
    assert all(r.outcome == "success" and r.seconds > 0 < r.megabytes for r in after.values())
    with pytest.raises(citengine.CitError, match="other models or options"):
        plan("pmedici")


def test_progress_names_what_is_under_way(plan):
    campaign, steps = plan("default:effort=fast", "pmedici"), []
    run(campaign, on_step=lambda step: steps.append((*step, len(campaign.results()))))
    assert [step for step in steps[1:] if step[2]] == [
        (0, 1, "Measuring shop", 0),
        (0, 2, "Running default:effort=fast on shop", 0),
        (1, 2, "Running pmedici on shop", 1),
    ]
    assert steps[-1] == (2, 2, "", 2)


def test_a_model_that_cannot_be_used_is_left_out_with_its_reason(plan):
    sources = [
        Source("typo", "Model M Parameters: a: Boolean Constraints: # b #"),
        Source("empty", "Model M Parameters: a: Boolean Constraints: # a && !a #"),
        Source("../fine", "Model M Parameters: a: Boolean"),
    ]
    campaign = plan("default", sources=sources, keep=True)
    result = only_result(campaign)
    assert (result.key.model, result.tests, result.minimal) == ("../fine", 2, True)
    assert campaign.suite_path(result.key).resolve().is_relative_to(campaign.folder.resolve())
    assert campaign.facts()["typo"].problem.startswith("typo:1:47:")
    assert "No test is valid" in campaign.facts()["empty"].problem


def test_a_models_own_seeds_are_not_dropped(plan):
    text = "[Parameter]\na (int) : 1, 2\nb (int) : 1, 2\n[Test Set]\na,b\n1,2\n1,2\n"
    campaign = plan("default", "pmedici", "exhaustive", sources=[Source("m", text)])
    run(campaign)
    found = [result.tests or result.outcome for result in campaign.results().values()]
    assert found == [5, 5, "unsupported"]


def kept(campaign, *key):
    return list(load_table(campaign.suite_path(Key("shop", *key))).rows)


def test_a_kept_suite_holds_no_formula_and_still_serves_as_seeds(plan):
    source = Source("m", 'Model M Parameters: "@a": {"=1+1", x} b: {-1, 2}')
    fields = {"experiment": {"scenario": "sinc"}, "strengths": [3], "sources": [source]}
    campaign = plan("default", **fields)
    run(campaign)
    lines = campaign.suite_path(Key("m", 2, "default", 0, "seeds")).read_text().splitlines()
    assert set(lines) == {"'@a,b", "'=1+1,-1", "'=1+1,2", "x,-1", "x,2"}
    assert [(r.outcome, r.tests) for r in campaign.results().values()] == [("success", 4)] * 3


def test_a_system_that_cannot_fork_is_refused(plan):
    script = (
        "import os, sys, psutil, citengine.cli; del os.fork, os.lockf; "
        "sys.modules['resource'] = None; citengine.cli.main()"
    )
    line = [sys.executable, "-c", script, "bench", "resume", plan("default").folder]
    done = subprocess.run(line, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "Benchmarks need Linux or macOS.\n")


def test_tscp_seeds_with_a_random_share_of_another_generators_suite(plan):
    experiment = {"scenario": "tscp", "share": 0.25, "seeds_from": "exhaustive"}
    campaign = plan("pmedici", "forgetful", experiment=experiment, repetitions=2, keep=True)
    run(campaign)
    results, source = campaign.results(), kept(campaign, 2, "exhaustive", 0, "seeds")
    seeds = [kept(campaign, 2, "pmedici", n, "incremental")[: len(source) // 4] for n in (0, 1)]
    assert set(source) > set(seeds[0]) != set(seeds[1]) < set(source)
    for n in (0, 1):
        union = {*kept(campaign, 2, "pmedici", n, "scratch"), *seeds[n]}
        assert results[Key("shop", 2, "pmedici", n, "scratch")].tests == len(union)
    lost = results[Key("shop", 2, "forgetful", 0, "incremental")]
    assert (lost.outcome, lost.reason[:13]) == ("incomplete", "It leaves out")


def test_sinc_seeds_with_the_generators_own_whole_suite(plan):
    campaign = plan("pmedici", experiment={"scenario": "sinc"}, strengths=[3], keep=True)
    run(campaign)
    seeds, results = kept(campaign, 2, "pmedici", 0, "seeds"), campaign.results()
    assert kept(campaign, 3, "pmedici", 0, "incremental")[: len(seeds)] == seeds
    scratch = results[Key("shop", 3, "pmedici", 0, "scratch")]
    assert scratch.tests == len(kept(campaign, 3, "pmedici", 0, "scratch"))


def test_an_experiment_needs_seeds_and_a_generator_that_takes_them(plan):
    campaign = plan("pmedici", experiment={"scenario": "tscp", "seeds_from": "raising"})
    run(campaign)
    _, *measured = campaign.results().values()
    assert [r.reason[:34] for r in measured] == ["There are no seeds from 'raising'."] * 2

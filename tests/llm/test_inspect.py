import subprocess
import sys

import inspect_ai
import pytest
from inspect_ai.log import list_eval_logs, read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from gridproof import SettingsError, tasks
from tests.tasks.support import reference, sample, tagged, whole_game


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))


def evaluate(game, scripts, limit=4, **arguments):
    """A model that gives the replies listed under the first message, one for each turn."""

    def reply(messages, *_):
        script = scripts.get(messages[0].text, ["I do not know."])
        said = script[min(len(messages) // 2, len(script) - 1)]
        output = ModelOutput.from_content("script", *([said] if isinstance(said, str) else said))
        # Without this, Inspect would fetch a tokenizer to count the tokens.
        output.usage = ModelUsage()
        return output

    model = get_model("mockllm/model", custom_outputs=reply, memoize=False)
    [log] = inspect_ai.eval(
        f"gridproof/{game}", model, task_args=arguments, limit=limit, display="none"
    )
    assert log.status == "success", log.error
    return log


def score_of(sample):
    [score] = sample.scores.values()
    return score


def verdicts(log):
    return sorted(score_of(one).metadata["verdict"] for one in log.samples)


@pytest.mark.parametrize(
    ("game", "track", "off"),
    [("rockets", "rockets-designed", "50,0,north"), ("forest", "forest-tier3", "50,0")],
)
def test_one_reply_gets_its_exact_score(game, track, off):
    puzzles = sample(track, 3)
    replies = [*map(reference, puzzles[:2]), f"<answer>{off}</answer>"]
    scripts = {tasks.prompt(at): [one] for at, one in zip(puzzles, replies, strict=True)}
    log = evaluate(game, scripts, track=track)
    assert log.results.scores[0].metrics["mean"].value == 0.5
    assert verdicts(log) == ["illegal", "unreadable", "won", "won"]
    assert all(tasks.grade(one.metadata["level"], one.target).won for one in log.samples)
    assert (log.eval.dataset.name, log.eval.task_version) == (track, 2)


@pytest.mark.parametrize("track", ["rockets-base", "forest-tier1", "dungeon-fair"])
def test_many_turns_get_their_exact_score(track):
    """The first level is won after a bad reply, and the second runs out of turns."""
    puzzle = sample(track, 1)[0]
    first, *rest = whole_game(puzzle)
    script = ["Hello.", tagged(puzzle, [first]), tagged(puzzle, rest)]
    scripts = {tasks.Conversation(puzzle, turns=4).prompt: script}
    game = track.split("-")[0]
    log = evaluate(game, scripts, 2, turns=4, **({} if game == "dungeon" else {"many_turns": True}))
    assert log.results.scores[0].metrics["mean"].value == 0.5
    assert verdicts(log) == ["unreadable", "won"]
    assert sorted(len(one.messages) for one in log.samples) == [7, 9]
    assert all(one.messages[2].text.startswith("Your reply was unreadable") for one in log.samples)


def test_a_chat_that_outgrows_the_context_stops_and_says_so():
    puzzle = sample("dungeon-fair", 1)[0]
    script = [tagged(puzzle, puzzle.solution[:1]), ("The context is too long.", "model_length")]
    log = evaluate("dungeon", {tasks.prompt(puzzle): script}, 1)
    assert (verdicts(log), len(log.samples[0].messages)) == (["overflow"], 4)


def test_scoring_a_log_again_gives_the_same_scores():
    """The second level's winning reply is cut off, and its next reply does nothing."""
    scripts = {}
    for puzzle, stop in zip(sample("rockets-base", 2), ("stop", "max_tokens"), strict=True):
        first, *rest = whole_game(puzzle)
        script = [tagged(puzzle, [first]), (tagged(puzzle, rest), stop), "No."]
        scripts[tasks.Conversation(puzzle, turns=3).prompt] = script
    log = evaluate("rockets", scripts, 2, turns=3, many_turns=True)
    assert verdicts(log) == ["unreadable", "won"]
    for more in ([], ["--scorer", "gridproof/play"]):
        command = [sys.executable, "-m", "inspect_ai", "score", log.location, *more]
        command += ["--action", "overwrite", "--overwrite", "--display", "none"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert verdicts(read_eval_log(log.location)) == ["unreadable", "won"]


def test_another_games_track_is_refused():
    with pytest.raises(SettingsError, match="takes forest-tier1 or"):
        evaluate("forest", {}, track="rockets-base")


def test_the_command_evaluates_a_real_model(small_model):
    words = "eval gridproof/rockets --model hf/local -M dtype=float32 -M batch_size=2 --limit 2"
    command = [sys.executable, "-m", "inspect_ai", *words.split(), "--max-tokens", "16"]
    command += ["-M", f"model_path={small_model}", "--display", "plain"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    log = read_eval_log(list_eval_logs("logs")[0])
    assert (log.status, log.results.completed_samples) == ("success", 2), log.error
    for one in log.samples:
        assert one.output.usage.output_tokens > 0
        found = tasks.grade(
            one.metadata["level"], one.output.completion, stop_reason=one.output.stop_reason
        )
        assert score_of(one).explanation == found.reason

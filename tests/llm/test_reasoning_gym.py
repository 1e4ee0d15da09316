import pickle

import pytest
import reasoning_gym
from reasoning_gym.factory import create_curriculum
from reasoning_gym.utils import extract_answer

import gridproof
import gridproof.tasks.reasoning_gym
from gridproof.games import game_named
from gridproof.tasks.fresh import fresh_puzzle


@pytest.mark.parametrize("game", ["rockets", "forest"])
def test_every_rung_gives_fresh_tasks_that_are_scored_by_play(game):
    name, questions = f"gridproof_{game}", []
    curriculum, score = create_curriculum(name), reasoning_gym.get_score_answer_fn(name)
    for rung in range(5):
        curriculum.set_attr_level("difficulty", rung)
        for seed in (0, 1):
            config = curriculum.generate_configuration({"seed": seed, "size": 3})
            dataset = reasoning_gym.create_dataset(name, **vars(config))
            assert pickle.loads(pickle.dumps(dataset))[2] == dataset[2]
            for entry in dataset:
                reply = f"I think so. <answer>{entry['answer']}</answer>"
                replies = [extract_answer(reply), reply, entry["question"], None]
                assert [score(one, entry) for one in replies] == [1, 1, 0, 0]
                questions.append(entry["question"])
        assert gridproof.identify(fresh_puzzle(game_named(game), 0, 0, rung, {})).split == "train"
    assert len(set(questions)) == len(questions) == 30

import fine_tuning
import grpo
import pytest
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast
from trl import GRPOConfig, GRPOTrainer

from gridproof import tasks
from tests.support import run


def corpus(game, settings, folder):
    path = folder / "levels.parquet"
    assert run("generate", game, settings, "--count 8 --workers 1 --out", path).code == 0
    return path


def byte_tokenizer():
    letters = ["<end>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({letter: n for n, letter in enumerate(letters)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    template = "{% for message in messages %}{{ message.content }}{% endfor %}"
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, eos_token="<end>", pad_token="<end>", chat_template=template
    )


def test_the_trainer_gets_exact_rewards_and_learns_from_them(tmp_path):
    """Of each group of four, the scripted model answers the first rightly."""
    dataset, tokenizer = tasks.dataset(corpus("forest", "--level 8", tmp_path)), byte_tokenizer()
    answers = {row["prompt"][0]["content"]: row["answer"] for row in dataset}
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), num_hidden_layers=1, **sizes))

    def generate(input_ids, **_):
        right = answers[tokenizer.decode(input_ids[0], skip_special_tokens=True)]
        replies = [right, f"<think>{right}", "<answer>99,0</answer>", "No idea."]
        ids = tokenizer([f"{one}<end>" for one in replies], padding=True, padding_side="right")
        return torch.cat([input_ids, torch.tensor(ids["input_ids"])], dim=1)

    model.generate, before = generate, model.lm_head.weight.detach().clone()
    config = GRPOConfig(
        str(tmp_path),
        max_steps=2,
        num_generations=4,
        per_device_train_batch_size=4,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
        use_cpu=True,
        bf16=False,
    )
    rewards = [tasks.reward, tasks.partial_reward]
    trainer = GRPOTrainer(model, rewards, config, dataset, processing_class=tokenizer)
    trainer.train()
    for name in ("reward", "partial_reward"):
        assert [step[f"rewards/{name}/mean"] for step in trainer.state.log_history[:2]] == [
            0.25
        ] * 2
    assert not torch.equal(before, model.lm_head.weight)


def test_the_example_trains_a_real_model(small_model, tmp_path):
    levels = corpus("forest", "--classic --size 5x4 --traps 3", tmp_path)
    words = f"{levels} --model {small_model} --out {tmp_path} --steps 3 --group 2 --tokens 8"
    steps = grpo.main(words.split()).state.log_history[:-1]
    assert [step["step"] for step in steps] == [1, 2, 3]
    for step in steps:
        assert step["rewards/reward/mean"] in (0, 0.5, 1)
        assert 1 <= step["completions/mean_length"] <= 8


@pytest.mark.parametrize(
    ("game", "settings"), [("rockets", "--size 14x10"), ("dungeon", "--scenario first-steps")]
)
def test_fine_tuning_keeps_every_reply_whole_and_learns_only_those(tmp_path, game, settings):
    tokenizer, levels = byte_tokenizer(), corpus(game, settings, tmp_path)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), num_hidden_layers=1, **sizes))
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "model")
    words = f"{levels} --model {tmp_path / 'model'} --out {tmp_path} --steps 2 --batch 1"
    trainer = fine_tuning.main(words.split())
    batches = (trainer.data_collator([row]) for row in trainer.train_dataset)
    learnt = [tokenizer.decode(one["labels"][one["labels"] >= 0]) for one in batches]
    chats = tasks.dataset(levels, reasoning=True)["completion"]
    assert learnt == [one["content"] for chat in chats for one in chat if one["role"] != "user"]
    assert trainer.state.global_step == 2

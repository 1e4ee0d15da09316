"""Fine-tune a language model on worked solutions with TRL's SFTTrainer, for any of the games.

pip install ".[trl]"
gridproof generate rockets --count 1000 --size 5x5 --out small.parquet
python examples/fine_tuning.py small.parquet --model HuggingFaceTB/SmolLM2-135M-Instruct
"""

import argparse

import torch
from datasets import Dataset
from trl import SFTConfig, SFTTrainer

from gridproof import tasks


def one_reply_each(rows: Dataset) -> Dataset:
    """Each of the model's messages, with all before it as the prompt.

    The loss then falls on the replies alone, with any chat template. A Dungeon's completion also
    holds the game's messages, which the model must not learn to write.
    """
    chats = (row["prompt"] + row["completion"] for row in rows)
    return Dataset.from_list([
        {"prompt": chat[:place], "completion": [message]}
        for chat in chats
        for place, message in enumerate(chat)
        if message["role"] == "assistant"
    ])  # fmt: skip


def main(arguments: list[str] | None = None) -> SFTTrainer:
    parser = argparse.ArgumentParser()
    parser.add_argument("corpus")
    parser.add_argument("--model", required=True, help="A name on the Hub, or a folder.")
    parser.add_argument("--out", default="tuned", help="The folder for checkpoints.")
    parser.add_argument("--steps", type=int, default=-1, help="By default, one epoch.")
    parser.add_argument("--batch", type=int, default=4)
    given = parser.parse_args(arguments)

    has_gpu = torch.cuda.is_available()
    config = SFTConfig(
        given.out,
        max_length=None,  # TRL's default of 1,024 tokens would cut the answer off a long row.
        completion_only_loss=True,
        max_steps=given.steps,
        num_train_epochs=1,
        per_device_train_batch_size=given.batch,
        logging_steps=1,
        save_only_model=True,
        report_to="none",
        use_cpu=not has_gpu,
        bf16=has_gpu,
        gradient_checkpointing=has_gpu,
    )
    rows = one_reply_each(tasks.dataset(given.corpus, reasoning=True))
    trainer = SFTTrainer(given.model, config, train_dataset=rows)
    trainer.train()
    return trainer


if __name__ == "__main__":
    main()

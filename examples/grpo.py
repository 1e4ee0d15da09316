"""Train a language model on a corpus of Rockets or Forest with TRL's GRPOTrainer.

pip install ".[trl]"
gridproof generate rockets --count 1000 --size 5x5 --out small.parquet
python examples/grpo.py small.parquet --model HuggingFaceTB/SmolLM2-135M-Instruct
"""

import argparse

import torch
from trl import GRPOConfig, GRPOTrainer

from gridproof import tasks


def main(arguments: list[str] | None = None) -> GRPOTrainer:
    parser = argparse.ArgumentParser()
    parser.add_argument("corpus")
    parser.add_argument("--model", required=True, help="A name on the Hub, or a folder.")
    parser.add_argument("--out", default="grpo", help="The folder for checkpoints.")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--group", type=int, default=8, help="Replies to each level.")
    parser.add_argument("--tokens", type=int, default=1024, help="The most in a reply.")
    given = parser.parse_args(arguments)

    has_gpu = torch.cuda.is_available()
    config = GRPOConfig(
        given.out,
        max_steps=given.steps,
        num_generations=given.group,
        per_device_train_batch_size=given.group,
        max_completion_length=given.tokens,
        logging_steps=1,
        save_only_model=True,
        report_to="none",
        use_cpu=not has_gpu,
        bf16=has_gpu,
        gradient_checkpointing=has_gpu,
    )
    dataset = tasks.dataset(given.corpus, limit=given.steps)
    trainer = GRPOTrainer(given.model, tasks.reward, config, train_dataset=dataset)
    trainer.train()
    return trainer


if __name__ == "__main__":
    main()

"""Trains a language model on puzzles with GRPO, and prints each step's mean reward.

It needs `pip install trl`. Usage: train_grpo.py [MODEL [STEPS]]
"""

import sys

from datasets import Dataset
from minewire.llm import dataset, reward
from trl import GRPOConfig, GRPOTrainer

GAME = "5 5 4"


def main(model: str = "HuggingFaceTB/SmolLM2-135M-Instruct", steps: str = "100") -> None:
    settings = GRPOConfig(
        output_dir="minesweeper-grpo",
        max_steps=int(steps),
        num_generations=4,
        per_device_train_batch_size=4,
        max_completion_length=128,
        # Remove this on a GPU that has bfloat16, where it only slows training down.
        bf16=False,
        logging_steps=1,
        report_to="none",
    )
    trainer = GRPOTrainer(
        model=model,
        reward_funcs=reward,
        args=settings,
        train_dataset=Dataset.from_list(dataset(GAME, "easy", 1000)),
    )
    trainer.train()
    print([round(entry["reward"], 2) for entry in trainer.state.log_history if "reward" in entry])


if __name__ == "__main__":
    main(*sys.argv[1:])

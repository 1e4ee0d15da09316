"""A reward function for verl, which loads this file by its path."""

from typing import Any

from gridproof.tasks.replies import judge


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: dict[str, Any] | None = None,
    *,
    partial: bool = False,
    opens_thinking: bool = False,
    **others: Any,
) -> float:
    """1 for a win. verl passes no prompt, so it must be told if the chat template opens <think>."""
    prompt = "<think>" if opens_thinking else None
    return judge(ground_truth, solution_str, partial, False, prompt).reward

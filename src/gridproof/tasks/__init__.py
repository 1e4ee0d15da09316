"""The games as tasks for language models: prompts, conversations, a grader and rewards."""

from gridproof.tasks.conversation import Conversation
from gridproof.tasks.grades import Grade
from gridproof.tasks.replies import grade, prompt, question
from gridproof.tasks.training import dataset, partial_reward, reward

__all__ = [
    "Conversation",
    "Grade",
    "dataset",
    "grade",
    "partial_reward",
    "prompt",
    "question",
    "reward",
]

"""How fast replies are graded, on one core and in CPU time.

python -m benchmarks.grading [--levels 500]

Each level is given as the JSON text that a row of `tasks` holds, and each reply has about 2,000
characters of thinking. Half of the replies win, and the rest answer another level.
"""

import argparse
import time
from itertools import islice

import gridproof
from benchmarks.table import Table
from gridproof import tasks
from gridproof.core.documents import dump_json
from gridproof.tasks.moves import write_answer
from gridproof.tasks.subjects import find

TRACKS = ("rockets-base", "forest-tier2")
THINKING = (
    "<think>" + "If the piece at (3, 4) goes on, it meets the one at (5, 4). " * 33 + "</think>"
)
GROUP = 8
HOSTILE = ("<answer>", "<think>", "</think>", "\\boxed{", "final answer ", "1,1,n;", "9", " \n")


def examples(track: str, count: int) -> list[tuple[str, str]]:
    found = []
    for puzzle in islice(gridproof.load_track(track), count):
        asked, subject = find(puzzle).words.question, tasks.question(puzzle)
        answer = write_answer(asked.phrases, asked.answer(subject, puzzle.solution))
        found.append((dump_json(asked.write(subject)), f"{THINKING}\nSo:\n{answer}"))
    return found


def forget() -> None:
    from gridproof.forest.learning import words as forest
    from gridproof.rockets.learning import words as rockets
    from gridproof.tasks import subjects

    for module in (forest, rockets, subjects):
        for value in vars(module).values():
            getattr(value, "cache_clear", lambda: None)()


def rate(grade, pairs: list[tuple[str, str]]) -> float:
    forget()
    began = time.process_time()
    for level, reply in pairs:
        grade(level, reply)
    return len(pairs) / (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--levels", type=int, default=500)
    count = parser.parse_args().levels
    table = Table("Replies a second", "grade", "reward", "target")
    for track in TRACKS:
        rows = examples(track, count)
        tasks.grade(*rows[0])  # Loads what is left of the solver.
        for group in (GROUP, 1):
            pairs = [
                (level, rows[n - (n + k) % 2][1])
                for n, (level, _) in enumerate(rows)
                for k in range(group)
            ]
            rates = (
                rate(tasks.grade, pairs),
                rate(lambda at, said: tasks.reward([said], [at]), pairs),
            )
            table.row(f"{track}, {group} to a level", *rates, "2,000")
        levels = [puzzle.level for puzzle in islice(gridproof.load_track(track), count)]
        pairs = [(level, reply) for level, (_, reply) in zip(levels, rows, strict=True)]
        table.row(f"{track}, 1 winning to a Level object", rate(tasks.grade, pairs), None, "2,000")
    table = Table("Seconds for a reply that repeats", "1 MB", "4 MB")
    level = examples(TRACKS[0], 1)[0][0]
    for piece in HOSTILE:
        replies = ("<answer>" + piece * (size * 10**6 // len(piece)) for size in (1, 4))
        table.row(repr(piece), *(1 / rate(tasks.grade, [(level, reply)]) for reply in replies))


if __name__ == "__main__":
    main()

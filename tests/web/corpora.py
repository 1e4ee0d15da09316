import pytest

from gridproof.cli import main


def generate(path, game, count, *settings):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(
            [
                "generate",
                game,
                "--count",
                str(count),
                "--workers",
                "1",
                "--out",
                str(path),
                *settings,
            ]
        )
    return path

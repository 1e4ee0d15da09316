"""Make the default pools of the environments, which ship in the package.

    python scripts/make_pools.py [GAME...]

They are the levels that an environment would build for itself, and only save it the time.
"""

import lzma
import sys

from gridproof.core.documents import dump_json
from gridproof.games import GAMES, game_named
from gridproof.learn.envs.pool import build_level, make_pool

for game in map(game_named, sys.argv[1:] or GAMES):
    pool = make_pool(game.name)
    levels = (build_level(*pool.recipe, index) for index in range(pool.size))
    text = "".join(dump_json(game.rules.write(level)) + "\n" for level in levels)
    pool.encoding.pool_file.write_bytes(
        lzma.compress(text.encode(), preset=lzma.PRESET_EXTREME | 6)
    )

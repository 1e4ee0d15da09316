"""Numbers that Python code and kernels share. This file is part of the kernel cache's key."""

MAX_SEED = 2**32 - 1

# SplitMix64, from Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators".
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIX_A = 0xBF58476D1CE4E5B9
MIX_B = 0x94D049BB133111EB

# What became of a seed. Only the corpus reducer finds duplicates.
KEPT, UNSOLVABLE, GAVE_UP, FILTERED, DUPLICATE = range(5)

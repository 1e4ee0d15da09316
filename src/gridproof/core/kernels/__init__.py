"""Numba support shared by all kernels. Importing anything here imports Numba, so do it late."""

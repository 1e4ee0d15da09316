"""Kernels that turn rows into observations and step many environments at once."""

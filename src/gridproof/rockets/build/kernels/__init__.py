"""The compiled builder and digest."""

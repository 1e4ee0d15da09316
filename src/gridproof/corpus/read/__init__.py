"""Reading levels from files as people save them, and from memory."""

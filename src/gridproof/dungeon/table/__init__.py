"""What lies on the table: tiles, heroes and wardens, and how each moves."""

"""One module for each game that has a page. Each defines `PLAYABLE`."""

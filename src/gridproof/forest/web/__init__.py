"""Forest in the browser: what the server asks of the game, and its pages."""

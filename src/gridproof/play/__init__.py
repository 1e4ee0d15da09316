"""What the pages ask for and what is saved, with no word of HTTP: a server or a browser runs it."""

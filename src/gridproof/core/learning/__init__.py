"""What the games' `learning/` folders share."""

"""A static site on which the games are played with no server."""

"""Frames, the referee, dice, exact odds, events, search and geometry. Knows no game, no picture and no file."""

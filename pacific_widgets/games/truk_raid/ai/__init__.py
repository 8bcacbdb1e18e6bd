"""The computer's play, its hints, and its estimate of who is winning."""

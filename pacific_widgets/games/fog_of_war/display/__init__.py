"""The map, the counters, what can be clicked, and the play aid."""

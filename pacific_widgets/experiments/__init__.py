"""Many games at once: simulation, comparison and workers."""

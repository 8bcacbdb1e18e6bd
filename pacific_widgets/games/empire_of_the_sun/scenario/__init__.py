"""The scenario file, the opening position, and a position saved as a scenario."""

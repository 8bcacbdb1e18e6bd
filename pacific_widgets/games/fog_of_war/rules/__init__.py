"""The turn, and a file for each chapter of the rules."""

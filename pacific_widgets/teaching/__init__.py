"""Lessons, exercises, drills and progress. Knows no widget."""

"""Lessons for others to open: Binder, and exported pages."""

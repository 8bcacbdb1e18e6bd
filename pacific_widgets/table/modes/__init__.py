"""The table's modes: play, review, umpire, lesson and editor."""

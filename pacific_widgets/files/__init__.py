"""Reading and writing users' text, TOML and CSV."""

"""What a game draws and offers, and how that becomes SVG or PNG."""

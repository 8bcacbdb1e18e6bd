"""What the table shows, and how it answers a request. Knows no Panel."""

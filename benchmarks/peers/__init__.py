"""Each resolver again in icepool, a module to a game. `CASES` lists (resolver, inputs, function giving a Die)."""

"""The param state model: games, seats, resolvers, history and saves. Knows no Panel."""

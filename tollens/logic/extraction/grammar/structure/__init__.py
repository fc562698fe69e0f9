"""How a sentence is built: its words, verbs, clauses and joints. Nothing here is logic yet."""

"""The tree of variations, and reading and writing records of it."""

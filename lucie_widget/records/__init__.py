"""A game's tree of variations (`node`, `tree`), its text (`format`) and its files (`autosave`)."""

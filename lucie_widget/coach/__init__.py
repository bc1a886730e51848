"""Answers in a player's words: odds, hints, explanations, reviews, puzzles and the journal."""

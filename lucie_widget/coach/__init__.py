"""Answers in a player's words: verdicts, odds, hints, explanations and review."""

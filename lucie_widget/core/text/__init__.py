"""Boards as text: our own format, and those of people, spreadsheets and other solvers."""

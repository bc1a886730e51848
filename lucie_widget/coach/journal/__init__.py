"""A folder of records as a player's journal: results, streaks, errors and luck."""

"""Cards, rules, moves, positions, deals and board text."""

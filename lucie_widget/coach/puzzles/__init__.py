"""Puzzles: last passes in which three or more moves are legal, and exactly one wins.

`harmless` makes the moves that need no thought, `forks` finds the points where one move wins,
`levels` grades them, and `choices` judges each move for a board. `puzzle` is what a user holds, and
`finding` deals games until it has enough.
"""

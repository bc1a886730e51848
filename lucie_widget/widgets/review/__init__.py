"""Review on the board: the mode, what it says at each move, and a second try at an error."""

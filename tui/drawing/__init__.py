"""From lines of text to cells on the terminal."""

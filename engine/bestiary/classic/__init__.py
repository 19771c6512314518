"""The built-in bestiary: files in the same format as the GM's own."""

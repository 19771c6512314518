"""Reading the files that GMs keep their monsters and characters in: one module a format."""

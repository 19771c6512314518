"""The command language. One declaration a verb gives its parsing, completion, help and manual entry."""

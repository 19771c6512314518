"""Reading a printed stat block.

`wrapping` finds the blocks in a page, `cutting` cuts one into its fields, and `block` reads those fields
with the help of the other files.
"""

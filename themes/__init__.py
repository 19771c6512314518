"""Themes: a file each, giving every role of text its look."""

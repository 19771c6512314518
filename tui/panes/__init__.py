"""The panes, a file each. A pane turns a scene into lines, and knows nothing of the terminal."""

"""A fight as a file to keep: a report in Markdown or HTML, or its rolls as CSV."""

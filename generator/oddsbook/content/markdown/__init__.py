"""A page's Markdown, as safe HTML."""

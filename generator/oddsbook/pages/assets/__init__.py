"""Scripts, styles, data and the other files that are not pages."""

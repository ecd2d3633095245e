"""What a chart shows, and how plotly draws it."""

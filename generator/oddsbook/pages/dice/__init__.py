"""The dice section."""

"""The games section."""

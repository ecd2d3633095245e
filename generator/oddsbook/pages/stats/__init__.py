"""The ability score section."""

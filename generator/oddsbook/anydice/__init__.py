"""AnyDice's language."""

"""The rule language: text is parsed into a tree, which is evaluated or put into words."""

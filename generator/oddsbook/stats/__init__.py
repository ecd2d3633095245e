"""The odds of rolled ability scores. Pure: no files, no printing."""

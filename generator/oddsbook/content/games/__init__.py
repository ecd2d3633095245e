"""The odds blocks and phrases of a game's page."""

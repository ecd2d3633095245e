"""Risk: rules, one round, a battle and a route. Pure: no files, no printing."""

"""One module for each contender: the names that its formulations in `jobs` may use, and how to read its dice."""

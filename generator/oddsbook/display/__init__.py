"""The last step: exact values as text. The command line and the pages share it."""

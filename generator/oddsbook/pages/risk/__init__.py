"""The Risk section."""

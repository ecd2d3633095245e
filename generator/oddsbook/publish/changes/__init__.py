"""What moved between two builds. It is read from their published files, so any built site can be the baseline."""

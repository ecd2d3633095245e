"""From jobs to a folder: incremental, all or nothing, and touching only our own files."""

"""Writing backups, and restoring them. Starting imports none of this."""

"""Taking, checking, expiring and restoring backups."""

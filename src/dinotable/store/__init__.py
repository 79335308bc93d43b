"""The only package that speaks SQL: what a family has saved, its bin, and its backups."""

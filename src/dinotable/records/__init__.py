"""The formats of records and board files."""

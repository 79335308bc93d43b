"""The record format, replay, and the SQLite store."""

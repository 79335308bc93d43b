"""The only package that speaks SQL, and that decides what damage means. Begin at `store.py`."""

"""Every request, answer and room message between the page and the application, declared once.

What comes in is a `Model`, which checks it. What goes out is a `TypedDict`, which mypy checks and
which costs nothing to make. `scripts/write_contract.py` writes the page's types from both.
"""

"""The pictures, and any board drawn as SVG. Loaded at start-up, so it uses no other library."""

from dinotable.art.boards import draw_board, layout
from dinotable.art.gallery import picture, sprite_sheet

__all__ = ["draw_board", "layout", "picture", "sprite_sheet"]

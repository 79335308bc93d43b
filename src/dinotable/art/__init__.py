"""The pictures, and any board drawn as SVG. Loaded at start-up, so it uses no other library."""

from dinotable.art.boards import draw_board, layout
from dinotable.art.gallery import picture, sprite_sheet
from dinotable.art.positions import draw_position

__all__ = ["draw_board", "draw_position", "layout", "picture", "sprite_sheet"]

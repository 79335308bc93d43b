from dinotable.records.board_files import board_from

__all__ = ["board_from"]

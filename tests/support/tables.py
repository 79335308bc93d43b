class SavedTable:
    """Stands for the latest table of a game. Each command is saved, and gives its events."""

    def __init__(self, store, game_id):
        self.store, (self._table, _) = store, store.open_table(game_id)

    def __getattr__(self, name):
        if name not in ("roll", "move", "undo", "give_up"):
            return getattr(self._table, name)

        def command(*arguments):
            change = getattr(self._table, name)(*arguments)
            self._table = self.store.save(change)
            return change.events

        return command

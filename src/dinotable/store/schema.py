"""The database's tables. Entry N upgrades version N to N + 1, and never changes once released."""

MIGRATIONS = (
    """
    CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);

    -- The boards of games, each stored once and never changed.
    CREATE TABLE played_boards (digest TEXT PRIMARY KEY, board TEXT NOT NULL);

    CREATE TABLE photos (digest TEXT PRIMARY KEY, jpeg BLOB NOT NULL);

    CREATE TABLE boards (
        id TEXT PRIMARY KEY,
        owner TEXT NOT NULL,
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        playable INTEGER NOT NULL,
        photo TEXT REFERENCES photos,
        on_photo INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        changed REAL NOT NULL,
        board TEXT NOT NULL
    );
    CREATE INDEX boards_by_owner ON boards (owner, changed);
    CREATE INDEX boards_by_photo ON boards (photo) WHERE photo IS NOT NULL;

    CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,
        game TEXT NOT NULL,
        board TEXT NOT NULL REFERENCES played_boards,
        options TEXT NOT NULL,
        seats TEXT NOT NULL,
        settings TEXT NOT NULL,
        seed TEXT NOT NULL,
        seq INTEGER NOT NULL,
        result TEXT,
        invitation TEXT UNIQUE,
        party TEXT NOT NULL,
        changed REAL NOT NULL,
        photo TEXT REFERENCES photos
    );
    CREATE INDEX games_by_photo ON games (photo) WHERE photo IS NOT NULL;
    CREATE INDEX games_by_owner ON games (owner, changed);
    CREATE INDEX games_by_board ON games (board);

    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        ply INTEGER NOT NULL,
        move TEXT NOT NULL,
        film TEXT,
        PRIMARY KEY (game, ply)
    );

    CREATE TABLE reviews (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        review TEXT NOT NULL
    );
    """,
    """
    -- What a board's photo was straightened from. Unlike that photo, it is its owner's alone.
    CREATE TABLE originals (
        photo TEXT NOT NULL REFERENCES photos,
        owner TEXT NOT NULL,
        corners TEXT NOT NULL,
        jpeg BLOB NOT NULL,
        PRIMARY KEY (photo, owner)
    );

    -- For the quota. It is NULL until the game's moves have been counted.
    ALTER TABLE games ADD COLUMN moves_bytes INTEGER;
    """,
    """
    -- An owner's first player is the one with the lowest number.
    CREATE TABLE children (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,
        animal TEXT NOT NULL,
        colour TEXT NOT NULL,
        name TEXT NOT NULL,
        changed REAL NOT NULL
    );
    CREATE INDEX children_by_owner ON children (owner);

    -- A game that names no child is the first player's.
    ALTER TABLE games ADD COLUMN child TEXT REFERENCES children (id);
    CREATE INDEX games_by_child ON games (child) WHERE child IS NOT NULL;

    -- A child's games at the expedition's stops. A try outlives its game.
    CREATE TABLE tries (
        child TEXT NOT NULL REFERENCES children (id) ON DELETE CASCADE,
        stop TEXT NOT NULL,
        game TEXT NOT NULL,
        won INTEGER,
        changed REAL NOT NULL,
        PRIMARY KEY (child, game)
    );
    """,
)

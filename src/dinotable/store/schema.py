"""The database's tables. Entry N upgrades version N to N + 1, and never changes once released.

Foreign keys are not enforced meanwhile, so that a table can be replaced by a new one.
"""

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
    """
    -- When it went into the bin.
    ALTER TABLE children ADD COLUMN binned REAL;
    ALTER TABLE boards ADD COLUMN binned REAL;

    -- Those of the children who were joined into this one.
    CREATE TABLE identities (
        child TEXT NOT NULL REFERENCES children (id) ON DELETE CASCADE,
        identity TEXT NOT NULL,
        PRIMARY KEY (child, identity)
    );

    CREATE TABLE house_rules (
        owner TEXT NOT NULL,
        game TEXT NOT NULL,
        options TEXT NOT NULL,
        changed REAL NOT NULL,
        PRIMARY KEY (owner, game)
    );

    CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        picture TEXT NOT NULL,
        player TEXT NOT NULL,
        child TEXT REFERENCES children (id) ON DELETE SET NULL,
        holder TEXT NOT NULL,
        since INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    );
    CREATE INDEX seats_by_child ON seats (child) WHERE child IS NOT NULL;
    INSERT INTO seats
        SELECT number, key, json_extract(value, '$.picture'),
            ifnull(json_extract(value, '$.player'), 'person'),
            (SELECT children.id FROM children WHERE children.owner = games.owner
                AND children.id = json_extract(value, '$.child')),
            ifnull(json_extract(value, '$.holder'), 'host'),
            ifnull(json_extract(value, '$.since'), 0)
        FROM games, json_each(CASE WHEN json_valid(seats) THEN seats END)
        WHERE typeof(key) = 'integer'
            AND CASE type WHEN 'object' THEN json_type(value, '$.picture') END = 'text';

    -- `played` orders an owner's games. It is `changed`, unless the clock has gone back.
    CREATE TABLE new_games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL,
        child TEXT REFERENCES children (id),
        game TEXT NOT NULL,
        board TEXT NOT NULL REFERENCES played_boards,
        photo TEXT REFERENCES photos,
        options TEXT NOT NULL,
        settings TEXT NOT NULL,
        stop TEXT,
        is_try INTEGER NOT NULL,
        seed TEXT NOT NULL,
        seq INTEGER NOT NULL,
        result TEXT,
        moves_bytes INTEGER,
        invitation TEXT UNIQUE,
        party TEXT NOT NULL,
        changed REAL NOT NULL,
        played REAL NOT NULL,
        binned REAL
    );
    INSERT INTO new_games
        SELECT number, id, owner, child, game, board, photo, options, settings, stop,
            stop IS NOT NULL, seed, seq, result, moves_bytes, invitation, party, changed, changed,
            NULL
        FROM (SELECT *, CASE WHEN json_valid(settings)
            THEN nullif(json_extract(settings, '$.stop'), '') END AS stop FROM games);
    DROP TABLE games;
    ALTER TABLE new_games RENAME TO games;
    CREATE INDEX games_by_owner ON games (owner, played);
    CREATE INDEX games_by_child ON games (child) WHERE child IS NOT NULL;
    CREATE INDEX games_by_board ON games (board);
    CREATE INDEX games_by_photo ON games (photo) WHERE photo IS NOT NULL;
    CREATE INDEX games_by_stop ON games (owner, stop, played) WHERE is_try;
    CREATE INDEX games_in_bin ON games (binned) WHERE binned IS NOT NULL;
    """,
)

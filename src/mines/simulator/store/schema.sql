CREATE TABLE runs (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    started_ms   INTEGER NOT NULL, -- since 1970-01-01 00:00 UTC
    player       TEXT    NOT NULL, -- sweep, sensor, optimal or person
    level        TEXT    NOT NULL, -- standard or hunt
    size         INTEGER NOT NULL,
    mines        INTEGER NOT NULL,
    seed         TEXT    NOT NULL, -- in decimal: an INTEGER cannot hold every seed
    route        TEXT    NOT NULL, -- a letter for each move: U, D, L or R
    moves        INTEGER NOT NULL,
    score        INTEGER NOT NULL,
    microseconds INTEGER NOT NULL,
    lower_bound  INTEGER           -- on the moves; only the optimal robot has one
) STRICT;

CREATE TABLE explosions (
    run          INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    number       INTEGER NOT NULL, -- from 1, in the order of the route
    mine_row     INTEGER NOT NULL,
    mine_column  INTEGER NOT NULL,
    moves        INTEGER NOT NULL, -- since the previous explosion, or the start
    microseconds INTEGER NOT NULL, -- likewise
    PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;

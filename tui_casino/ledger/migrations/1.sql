-- Amounts are hundredths of a credit. A blank line ends each statement.

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    -- How the account is reached: 'local:ada', 'key:…', 'guest:…', or not at all, 'gone:7'.
    -- The name is only for show.
    identity TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    balance INTEGER NOT NULL DEFAULT 0,
    preferences TEXT NOT NULL DEFAULT '{}',
    CONSTRAINT no_player_is_overdrawn CHECK (balance >= 0 OR id <= 2)
) STRICT;

-- Grants and refills come from the mint, so the house's balance is what it has won.
INSERT INTO accounts (id, identity, name) VALUES (1, 'house', 'house'), (2, 'mint', 'mint');

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    scheme TEXT NOT NULL,
    rules INTEGER NOT NULL,
    server_seed TEXT NOT NULL,
    commitment TEXT NOT NULL,
    client_seed TEXT NOT NULL,
    nonce INTEGER NOT NULL,
    time TEXT NOT NULL,
    -- Null until the round is settled, which is when its seed may be shown, unless on a pair.
    outcome TEXT,
    room INTEGER REFERENCES rooms,
    pair INTEGER REFERENCES pairs
) STRICT;

CREATE INDEX rounds_by_pair ON rounds (pair, id) WHERE pair IS NOT NULL;

CREATE INDEX rounds_by_room ON rounds (room, id) WHERE room IS NOT NULL;

-- A shared table's seed and number for its next round. The process that runs a room holds the lock
-- file of its id, and a second process runs a second room.
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    server_seed TEXT NOT NULL,
    commitment TEXT NOT NULL,
    nonce INTEGER NOT NULL,
    open_round INTEGER REFERENCES rounds,
    UNIQUE (game, nonce)
) STRICT;

-- Bets that a room holds until they close, and so become the seats of a round.
CREATE TABLE bets (
    id INTEGER PRIMARY KEY,
    room INTEGER NOT NULL REFERENCES rooms,
    player INTEGER NOT NULL REFERENCES accounts,
    params TEXT NOT NULL,
    stake INTEGER NOT NULL CHECK (stake > 0),
    UNIQUE (player, room)
) STRICT;

-- A player's table at Hold'em. The house holds the stack, and the opponents' stacks are its own.
CREATE TABLE chairs (
    player INTEGER PRIMARY KEY REFERENCES accounts,
    params TEXT NOT NULL,
    stack INTEGER NOT NULL CHECK (stack > 0),
    opponents TEXT NOT NULL
) STRICT;

-- An opponent's seat at Hold'em is booked to the house.
CREATE TABLE seats (
    round INTEGER NOT NULL REFERENCES rounds,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES accounts,
    -- The round's, repeated so that one table's history is found at once.
    game TEXT NOT NULL,
    params TEXT NOT NULL,
    stake INTEGER NOT NULL CHECK (stake > 0),
    wagered INTEGER NOT NULL,
    payout INTEGER CHECK (payout >= 0),
    PRIMARY KEY (round, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_player ON seats (player, round);

CREATE INDEX seats_by_table ON seats (player, game, round);

CREATE TABLE moves (
    round INTEGER NOT NULL,
    step INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (round, step),
    FOREIGN KEY (round, seat) REFERENCES seats
) STRICT, WITHOUT ROWID;

-- A player's spot at a table: the seed that waits for the next bet, and running totals.
-- At a shared table the seed is the room's, and empty here.
CREATE TABLE spots (
    player INTEGER NOT NULL REFERENCES accounts,
    game TEXT NOT NULL,
    server_seed TEXT NOT NULL,
    commitment TEXT NOT NULL,
    nonce INTEGER NOT NULL DEFAULT 0,
    open_round INTEGER REFERENCES rounds,
    last_round INTEGER REFERENCES rounds,
    rounds INTEGER NOT NULL DEFAULT 0,
    wagered INTEGER NOT NULL DEFAULT 0,
    payout INTEGER NOT NULL DEFAULT 0,
    -- Statistics, and no credits: the loss that the odds foretold, and the profit's variance.
    cost REAL NOT NULL DEFAULT 0,
    variance REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

-- The running totals as they stood, ever more rarely, for charts. The game '' is all of them.
CREATE TABLE marks (
    player INTEGER NOT NULL REFERENCES accounts,
    game TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    wagered INTEGER NOT NULL,
    payout INTEGER NOT NULL,
    cost REAL NOT NULL,
    variance REAL NOT NULL,
    -- The balance, with what was in play.
    credits INTEGER NOT NULL,
    PRIMARY KEY (player, game, rounds)
) STRICT, WITHOUT ROWID;

CREATE TABLE movements (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES accounts,
    target INTEGER NOT NULL REFERENCES accounts,
    amount INTEGER NOT NULL CHECK (amount >= 0),
    -- grant, refill, hold, release, stake or payout. A lost round has a payout of 0.
    cause TEXT NOT NULL,
    round INTEGER REFERENCES rounds,
    CHECK (source != target)
) STRICT;

CREATE TRIGGER movements_move_credits AFTER INSERT ON movements BEGIN
    UPDATE accounts SET balance = balance - new.amount WHERE id = new.source;
    UPDATE accounts SET balance = balance + new.amount WHERE id = new.target;
END;

CREATE TRIGGER movements_never_change BEFORE UPDATE ON movements BEGIN
    SELECT raise(ABORT, 'movements are append-only');
END;

CREATE TRIGGER movements_never_vanish BEFORE DELETE ON movements BEGIN
    SELECT raise(ABORT, 'movements are append-only');
END;

-- Seed pairs. The seed of the one that comes next is committed to before it has a client seed.
CREATE TABLE pairs (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES accounts,
    server_seed TEXT NOT NULL,
    commitment TEXT NOT NULL,
    client_seed TEXT NOT NULL,
    next_seed TEXT NOT NULL,
    next_commitment TEXT NOT NULL,
    nonce INTEGER NOT NULL,
    -- Until it is rotated. Meanwhile none of its rounds may show the seed.
    sealed INTEGER NOT NULL DEFAULT 1
) STRICT;

CREATE UNIQUE INDEX one_pair_in_play ON pairs (player) WHERE sealed;

-- A player's notes on seed pairs: ours, and with no `pair`, other sites'.
CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES accounts,
    commitment TEXT NOT NULL,
    noted TEXT NOT NULL,
    site TEXT NOT NULL,
    client_seed TEXT,
    -- Null until it is revealed.
    server_seed TEXT,
    pair INTEGER REFERENCES pairs,
    -- Runs of nonces, as [[first, last], …]: those seen in use, and those whose bets held.
    used TEXT NOT NULL DEFAULT '[]',
    checked TEXT NOT NULL DEFAULT '[]',
    UNIQUE (player, commitment)
) STRICT;

-- It has a row only in a backup that nothing has been played on, whose seeds must first be retired.
CREATE TABLE unopened_backup (made TEXT NOT NULL) STRICT;

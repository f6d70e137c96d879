-- A version 1 ledger, which every later release must read. Never edit it; a new version gets a file of its own.
PRAGMA application_id = 2003723340;
PRAGMA user_version = 1;
CREATE TABLE salt (value INTEGER NOT NULL);
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY, server TEXT NOT NULL, address TEXT NOT NULL,
    name_digest INTEGER NOT NULL, token_digest INTEGER NOT NULL,
    UNIQUE (server, address, name_digest, token_digest));
CREATE TABLE sent (
    id INTEGER PRIMARY KEY, account_id INTEGER NOT NULL, day INTEGER NOT NULL,
    is_accepted INTEGER NOT NULL, marks BLOB NOT NULL);
CREATE INDEX sent_by_day ON sent (account_id, day);

INSERT INTO salt VALUES (-4242424242424242424);
-- The user is "me", the device "phone" and the token "s3cret-token".
INSERT INTO accounts VALUES
    (1, 'dawarich', 'timeline.example', 105956880526947, 275955105113074),
    (2, 'recorder', 'timeline.example', 277588464794825, 85409062654893),
    (3, 'traccar', 'timeline.example', 157185888154656, 85409062654893);
-- The first minutes of the tests' walk, and a point south and west before 1970.
INSERT INTO sent VALUES
    (1, 1, 19783, 1, x'007080b0f9780070bc4158120070f8821e78'),
    (2, 1, -1, 1, x'01517f91d6f8'),
    (3, 2, 19783, 1, x'007080b0f978'),
    (4, 2, 19783, 0, x'0070bc415812'),
    (5, 3, 19783, 1, x'0070f8821e78');

PRAGMA application_id = 2003723335;
PRAGMA user_version = 1;
CREATE TABLE replies (
    id INTEGER PRIMARY KEY, server TEXT NOT NULL,
    lat_e7 INTEGER NOT NULL, lon_e7 INTEGER NOT NULL, body BLOB NOT NULL);
INSERT INTO replies VALUES (1, 'photon https://geocoder.example', 641000000, -220000000, CAST('{"features":[]}' AS BLOB));

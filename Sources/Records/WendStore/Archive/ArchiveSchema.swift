extension Schema {
    /// docs/reference/stored-files.md describes these tables to the people who query them.
    package static let archive = Schema(
        noun: "archive", applicationID: 0x7765_6E64,  // "wend"
        migrations: [
            // Records, imports and earlier values.
            """
            CREATE TABLE imports (
                id INTEGER PRIMARY KEY, time INTEGER NOT NULL,
                points INTEGER NOT NULL, visits INTEGER NOT NULL, moves INTEGER NOT NULL,
                shapes INTEGER NOT NULL, enriched INTEGER NOT NULL, first INTEGER, last INTEGER);
            CREATE TABLE import_inputs (import_id INTEGER NOT NULL, path TEXT NOT NULL);
            CREATE TABLE import_files (import_id INTEGER NOT NULL, path TEXT NOT NULL, format TEXT NOT NULL);
            CREATE TABLE devices (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, import_id INTEGER NOT NULL);
            CREATE TABLE points (
                time INTEGER NOT NULL, import_id INTEGER NOT NULL, sequence INTEGER NOT NULL,
                lat_e7 INTEGER NOT NULL, lon_e7 INTEGER NOT NULL, utc_offset INTEGER,
                accuracy REAL, altitude REAL, vertical_accuracy REAL, speed REAL, course REAL,
                device_id INTEGER, source TEXT,
                is_path INTEGER NOT NULL, is_outlier INTEGER NOT NULL, is_inferred INTEGER NOT NULL,
                PRIMARY KEY (time, import_id, sequence)) WITHOUT ROWID;
            CREATE TABLE visits (
                time INTEGER NOT NULL, import_id INTEGER NOT NULL, sequence INTEGER NOT NULL,
                end_time INTEGER, lat_e7 INTEGER NOT NULL, lon_e7 INTEGER NOT NULL,
                utc_offset INTEGER, end_utc_offset INTEGER,
                name TEXT, address TEXT, notes TEXT, place_id TEXT, label TEXT,
                is_nested INTEGER NOT NULL, is_confirmed INTEGER NOT NULL, is_inferred INTEGER NOT NULL,
                PRIMARY KEY (time, import_id, sequence)) WITHOUT ROWID;
            CREATE TABLE moves (
                time INTEGER NOT NULL, import_id INTEGER NOT NULL, sequence INTEGER NOT NULL,
                end_time INTEGER NOT NULL, utc_offset INTEGER, end_utc_offset INTEGER,
                mode TEXT, distance REAL, steps INTEGER,
                from_lat_e7 INTEGER, from_lon_e7 INTEGER, to_lat_e7 INTEGER, to_lon_e7 INTEGER,
                from_name TEXT, to_name TEXT, name TEXT, route TEXT, is_inferred INTEGER NOT NULL,
                PRIMARY KEY (time, import_id, sequence)) WITHOUT ROWID;
            CREATE TABLE shapes (
                time INTEGER NOT NULL CHECK (time = 0), import_id INTEGER NOT NULL, sequence INTEGER NOT NULL,
                name TEXT, coordinates TEXT NOT NULL,
                PRIMARY KEY (time, import_id, sequence));
            CREATE TABLE earlier_points AS SELECT CAST(0 AS INTEGER) AS changed_by, * FROM points;
            CREATE TABLE earlier_visits AS SELECT CAST(0 AS INTEGER) AS changed_by, * FROM visits;
            CREATE TABLE earlier_moves AS SELECT CAST(0 AS INTEGER) AS changed_by, * FROM moves;
            """,
            // Corrections, and the phones that send live points.
            """
            CREATE TABLE corrections (
                id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL,
                author TEXT NOT NULL, summary TEXT NOT NULL);
            CREATE TABLE changes (
                correction_id INTEGER NOT NULL, sequence INTEGER NOT NULL, rank INTEGER NOT NULL DEFAULT 0,
                action TEXT NOT NULL, time INTEGER, end_time INTEGER, is_stay INTEGER NOT NULL,
                from_lat_e7 INTEGER, from_lon_e7 INTEGER, lat_e7 INTEGER, lon_e7 INTEGER,
                mode TEXT, distance REAL, shaped_by TEXT,
                new_lat_e7 INTEGER, new_lon_e7 INTEGER, new_mode TEXT, new_time INTEGER, new_end_time INTEGER,
                split_time INTEGER, is_confirmed INTEGER NOT NULL,
                text TEXT, place_id TEXT, old_name TEXT, roles TEXT, from_date TEXT, until_date TEXT,
                PRIMARY KEY (correction_id, sequence, rank)) WITHOUT ROWID;
            CREATE TABLE senders (
                name TEXT PRIMARY KEY, secret_sha256 BLOB NOT NULL UNIQUE, address TEXT NOT NULL,
                added INTEGER NOT NULL, last_report INTEGER,
                stored INTEGER NOT NULL DEFAULT 0, resent INTEGER NOT NULL DEFAULT 0,
                without_fix INTEGER NOT NULL DEFAULT 0, unusable INTEGER NOT NULL DEFAULT 0);
            """,
            // The notes of shapes, what imports changed and brought along, and those that were taken back.
            """
            ALTER TABLE shapes ADD COLUMN notes TEXT;
            CREATE TABLE import_details (
                import_id INTEGER PRIMARY KEY, changed INTEGER NOT NULL, is_compared INTEGER NOT NULL,
                last_correction_id INTEGER NOT NULL);
            CREATE TABLE import_corrections (correction_id INTEGER PRIMARY KEY, import_id INTEGER NOT NULL);
            CREATE TABLE phone_segments (
                kind TEXT NOT NULL, time INTEGER NOT NULL, end_time INTEGER NOT NULL,
                export_end INTEGER NOT NULL, import_id INTEGER NOT NULL);
            CREATE TABLE undone_points AS SELECT 0 AS undone_id, * FROM points WHERE 0;
            CREATE TABLE undone_visits AS SELECT 0 AS undone_id, * FROM visits WHERE 0;
            CREATE TABLE undone_moves AS SELECT 0 AS undone_id, * FROM moves WHERE 0;
            CREATE TABLE undone_shapes AS SELECT 0 AS undone_id, * FROM shapes WHERE 0;
            CREATE TABLE undone_earlier_points AS SELECT 0 AS undone_id, * FROM earlier_points WHERE 0;
            CREATE TABLE undone_earlier_visits AS SELECT 0 AS undone_id, * FROM earlier_visits WHERE 0;
            CREATE TABLE undone_earlier_moves AS SELECT 0 AS undone_id, * FROM earlier_moves WHERE 0;
            CREATE TABLE undone_imports AS SELECT 0 AS undone_id, * FROM imports WHERE 0;
            CREATE TABLE undone_import_inputs AS SELECT 0 AS undone_id, * FROM import_inputs WHERE 0;
            CREATE TABLE undone_import_files AS SELECT 0 AS undone_id, * FROM import_files WHERE 0;
            CREATE TABLE undone_import_details AS SELECT 0 AS undone_id, * FROM import_details WHERE 0;
            CREATE TABLE undone_import_corrections AS SELECT 0 AS undone_id, * FROM import_corrections WHERE 0;
            CREATE TABLE undone_phone_segments AS SELECT 0 AS undone_id, * FROM phone_segments WHERE 0;
            CREATE TABLE undone_corrections AS SELECT 0 AS undone_id, * FROM corrections WHERE 0;
            CREATE TABLE undone_changes AS SELECT 0 AS undone_id, * FROM changes WHERE 0;
            """,
            // The names of tracks, and what is kept to save work.
            """
            CREATE TABLE tracks (
                time INTEGER NOT NULL, end_time INTEGER NOT NULL, name TEXT, notes TEXT,
                import_id INTEGER NOT NULL);
            CREATE TABLE undone_tracks AS SELECT 0 AS undone_id, * FROM tracks WHERE 0;
            CREATE TABLE kept_index (checksum INTEGER NOT NULL, bytes BLOB NOT NULL);
            CREATE TABLE kept_points (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
            CREATE TABLE kept_chapters (key BLOB NOT NULL, checksum INTEGER NOT NULL, bytes BLOB NOT NULL);
            CREATE TABLE kept_changes (
                id INTEGER PRIMARY KEY AUTOINCREMENT, first INTEGER, last INTEGER, added_points INTEGER);
            \(triggersForOtherPrograms)
            """,
        ])

    /// When another program changes a record, nothing that is kept can be trusted.
    private static var triggersForOtherPrograms: String {
        ["points", "visits", "moves", "shapes", "devices", "imports"].flatMap { table in
            ["insert", "update", "delete"].map { change in
                "CREATE TRIGGER kept_after_\(change)_in_\(table) AFTER \(change) ON \(table) "
                    + "BEGIN INSERT INTO kept_changes (id) VALUES (NULL); END;"
            }
        }.joined(separator: "\n")
    }
}

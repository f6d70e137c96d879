#include <sqlite3.h>

// Swift cannot call a function that takes any number of arguments.
static inline int wend_disable_triggers(sqlite3 *database) {
    return sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, (int *)0);
}

// SQLITE_TRANSIENT is a cast, which Swift does not import.
static inline int wend_bind_text(sqlite3_stmt *statement, int index, const unsigned char *text, int count) {
    return sqlite3_bind_text(statement, index, (const char *)text, count, SQLITE_TRANSIENT);
}

static inline void wend_bind_lasting_text(sqlite3_stmt *statement, int index, const unsigned char *text, int count) {
    sqlite3_bind_text(statement, index, (const char *)text, count, SQLITE_STATIC);
}

static inline void wend_bind_blob(sqlite3_stmt *statement, int index, const unsigned char *bytes, int count) {
    sqlite3_bind_blob(statement, index, bytes, count, SQLITE_TRANSIENT);
}

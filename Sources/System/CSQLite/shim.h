#include <sqlite3.h>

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

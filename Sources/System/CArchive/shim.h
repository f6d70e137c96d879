#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>
#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

// A locale whose text is UTF-8, or NULL. Not every system has C.UTF-8.
static inline locale_t wend_utf8_locale(void) {
    locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return locale ? locale : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
}

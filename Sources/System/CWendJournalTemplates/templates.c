#include "CWendJournalTemplates.h"

#include <string.h>

static const struct {
    const char *name;
    const unsigned char *text;
} files[] = {
    {"day.md", (const unsigned char[]){
#embed "../../../Templates/journal/day.md" suffix(, 0)
    }},
    {"compact.md", (const unsigned char[]){
#embed "../../../Templates/journal/compact.md" suffix(, 0)
    }},
    {"table.md", (const unsigned char[]){
#embed "../../../Templates/journal/table.md" suffix(, 0)
    }},
    {"place.md", (const unsigned char[]){
#embed "../../../Templates/journal/place.md" suffix(, 0)
    }},
    {"trip.md", (const unsigned char[]){
#embed "../../../Templates/journal/trip.md" suffix(, 0)
    }},
    {"month.md", (const unsigned char[]){
#embed "../../../Templates/journal/month.md" suffix(, 0)
    }},
    {"year.md", (const unsigned char[]){
#embed "../../../Templates/journal/year.md" suffix(, 0)
    }},
    {"Places.base", (const unsigned char[]){
#embed "../../../Templates/journal/Places.base" suffix(, 0)
    }},
};

const char *_Nonnull wend_journal_template(const char *_Nonnull name) {
    for (size_t index = 0; index < sizeof files / sizeof *files; index++) {
        if (strcmp(files[index].name, name) == 0) return (const char *)files[index].text;
    }
    return "";
}

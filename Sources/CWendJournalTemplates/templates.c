#include "CWendJournalTemplates.h"

const unsigned char *_Nonnull wend_template_day(void) {
    static const unsigned char text[] = {
#embed "../../Templates/journal/day.md" suffix(, 0)
    };
    return text;
}

const unsigned char *_Nonnull wend_template_compact(void) {
    static const unsigned char text[] = {
#embed "../../Templates/journal/compact.md" suffix(, 0)
    };
    return text;
}

const unsigned char *_Nonnull wend_template_table(void) {
    static const unsigned char text[] = {
#embed "../../Templates/journal/table.md" suffix(, 0)
    };
    return text;
}

const unsigned char *_Nonnull wend_template_place(void) {
    static const unsigned char text[] = {
#embed "../../Templates/journal/place.md" suffix(, 0)
    };
    return text;
}

const unsigned char *_Nonnull wend_template_trip(void) {
    static const unsigned char text[] = {
#embed "../../Templates/journal/trip.md" suffix(, 0)
    };
    return text;
}

const unsigned char *_Nonnull wend_template_month(void) {
    static const unsigned char text[] = {
#embed "../../Templates/journal/month.md" suffix(, 0)
    };
    return text;
}

const unsigned char *_Nonnull wend_template_year(void) {
    static const unsigned char text[] = {
#embed "../../Templates/journal/year.md" suffix(, 0)
    };
    return text;
}

const unsigned char *_Nonnull wend_template_base(void) {
    static const unsigned char text[] = {
#embed "../../Templates/journal/Places.base" suffix(, 0)
    };
    return text;
}

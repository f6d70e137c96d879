// The files in Templates/journal, each followed by a zero.
#pragma once

const unsigned char *_Nonnull wend_template_day(void);
const unsigned char *_Nonnull wend_template_compact(void);
const unsigned char *_Nonnull wend_template_table(void);
const unsigned char *_Nonnull wend_template_place(void);
const unsigned char *_Nonnull wend_template_trip(void);
const unsigned char *_Nonnull wend_template_month(void);
const unsigned char *_Nonnull wend_template_year(void);
const unsigned char *_Nonnull wend_template_base(void);

#pragma once

// The text of a file in Templates/journal. It is part of the binary and is never freed.
const char *_Nonnull wend_journal_template(const char *_Nonnull name);

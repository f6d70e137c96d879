// The files of the app's page, as strings that are part of the binary.
#pragma once

typedef struct {
    // Below Templates, or in the folder `leaflet`.
    const char *_Nonnull name;
    const unsigned char *_Nonnull text;
} wend_app_file;

long wend_app_file_count(void);
const wend_app_file *_Nonnull wend_app_files(void);

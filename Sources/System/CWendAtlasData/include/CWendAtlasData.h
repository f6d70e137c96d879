// The files in data/, which Tools/atlas builds. They are part of the binary and are never freed.
#pragma once

#include <stddef.h>

typedef struct {
    const unsigned char *start;
    size_t count;
} WendAtlasFile;

WendAtlasFile wend_atlas_airports(void);
WendAtlasFile wend_atlas_outlines(void);
WendAtlasFile wend_atlas_regions(void);
WendAtlasFile wend_atlas_rules(void);
WendAtlasFile wend_atlas_towns(void);
WendAtlasFile wend_atlas_zones(void);

#include "CWendAtlasData.h"

WendAtlasFile wend_atlas_airports(void) {
    static const unsigned char bytes[] = {
#embed "data/airports.bin"
    };
    return (WendAtlasFile){bytes, sizeof bytes};
}

WendAtlasFile wend_atlas_outlines(void) {
    static const unsigned char bytes[] = {
#embed "data/outlines.bin"
    };
    return (WendAtlasFile){bytes, sizeof bytes};
}

WendAtlasFile wend_atlas_regions(void) {
    static const unsigned char bytes[] = {
#embed "data/regions.bin"
    };
    return (WendAtlasFile){bytes, sizeof bytes};
}

WendAtlasFile wend_atlas_rules(void) {
    static const unsigned char bytes[] = {
#embed "data/rules.bin"
    };
    return (WendAtlasFile){bytes, sizeof bytes};
}

WendAtlasFile wend_atlas_towns(void) {
    static const unsigned char bytes[] = {
#embed "data/towns.bin"
    };
    return (WendAtlasFile){bytes, sizeof bytes};
}

WendAtlasFile wend_atlas_zones(void) {
    static const unsigned char bytes[] = {
#embed "data/zones.bin"
    };
    return (WendAtlasFile){bytes, sizeof bytes};
}

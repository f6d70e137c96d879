// The files in Templates/map, as strings that are part of the binary.
#pragma once

const unsigned char *_Nonnull wend_map_page(void);
const unsigned char *_Nonnull wend_map_style(void);
const unsigned char *_Nonnull wend_map_script(void);

#include "CWendMapPage.h"

static const unsigned char page[] = {
#embed "../../../Templates/map/page.html" suffix(, 0)
};

static const unsigned char style[] = {
#embed "../../../Templates/map/colours.css" suffix(,)
#embed "../../../Templates/map/style.css" suffix(, 0)
};

static const unsigned char script[] = {
#embed "../../../Templates/map/data.js" suffix(,)
#embed "../../../Templates/map/cells.js" suffix(,)
#embed "../../../Templates/map/labels.js" suffix(,)
#embed "../../../Templates/map/draw.js" suffix(,)
#embed "../../../Templates/map/view.js" suffix(,)
#embed "../../../Templates/map/main.js" suffix(, 0)
};

const unsigned char *wend_map_page(void) { return page; }
const unsigned char *wend_map_style(void) { return style; }
const unsigned char *wend_map_script(void) { return script; }

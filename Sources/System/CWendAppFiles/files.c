#include "CWendAppFiles.h"

// Leaflet comes from Debian's package. Where there is none, Tools/install-packages puts it into .build.
#if __has_embed("/usr/share/javascript/leaflet/leaflet.min.js")
#define LEAFLET_SCRIPT "/usr/share/javascript/leaflet/leaflet.min.js"
#define LEAFLET_STYLE "/usr/share/javascript/leaflet/leaflet.css"
#elif __has_embed("../../.build/leaflet/leaflet.js")
#define LEAFLET_SCRIPT "../../.build/leaflet/leaflet.js"
#define LEAFLET_STYLE "../../.build/leaflet/leaflet.css"
#else
#error "Leaflet is missing. Run `make packages`."
#endif

// A test checks that this list has every file of the page.
static const wend_app_file files[] = {
    {"app/address.js", (const unsigned char[]){
#embed "../../../Templates/app/address.js" suffix(, 0)
    }},
    {"app/api.js", (const unsigned char[]){
#embed "../../../Templates/app/api.js" suffix(, 0)
    }},
    {"app/area-views.js", (const unsigned char[]){
#embed "../../../Templates/app/area-views.js" suffix(, 0)
    }},
    {"app/atlas-layer.js", (const unsigned char[]){
#embed "../../../Templates/app/atlas-layer.js" suffix(, 0)
    }},
    {"app/bar.js", (const unsigned char[]){
#embed "../../../Templates/app/bar.js" suffix(, 0)
    }},
    {"app/calendar-grid.js", (const unsigned char[]){
#embed "../../../Templates/app/calendar-grid.js" suffix(, 0)
    }},
    {"app/calendar-view.js", (const unsigned char[]){
#embed "../../../Templates/app/calendar-view.js" suffix(, 0)
    }},
    {"app/calendar.css", (const unsigned char[]){
#embed "../../../Templates/app/calendar.css" suffix(, 0)
    }},
    {"app/canvas-layer.js", (const unsigned char[]){
#embed "../../../Templates/app/canvas-layer.js" suffix(, 0)
    }},
    {"app/changes-view.js", (const unsigned char[]){
#embed "../../../Templates/app/changes-view.js" suffix(, 0)
    }},
    {"app/controls.css", (const unsigned char[]){
#embed "../../../Templates/app/controls.css" suffix(, 0)
    }},
    {"app/controls.js", (const unsigned char[]){
#embed "../../../Templates/app/controls.js" suffix(, 0)
    }},
    {"app/corrections.js", (const unsigned char[]){
#embed "../../../Templates/app/corrections.js" suffix(, 0)
    }},
    {"app/country-views.js", (const unsigned char[]){
#embed "../../../Templates/app/country-views.js" suffix(, 0)
    }},
    {"app/dates.js", (const unsigned char[]){
#embed "../../../Templates/app/dates.js" suffix(, 0)
    }},
    {"app/day-rail.js", (const unsigned char[]){
#embed "../../../Templates/app/day-rail.js" suffix(, 0)
    }},
    {"app/day-row.js", (const unsigned char[]){
#embed "../../../Templates/app/day-row.js" suffix(, 0)
    }},
    {"app/day-view.js", (const unsigned char[]){
#embed "../../../Templates/app/day-view.js" suffix(, 0)
    }},
    {"app/day.css", (const unsigned char[]){
#embed "../../../Templates/app/day.css" suffix(, 0)
    }},
    {"app/days-by-month.js", (const unsigned char[]){
#embed "../../../Templates/app/days-by-month.js" suffix(, 0)
    }},
    {"app/dialog.js", (const unsigned char[]){
#embed "../../../Templates/app/dialog.js" suffix(, 0)
    }},
    {"app/dom.js", (const unsigned char[]){
#embed "../../../Templates/app/dom.js" suffix(, 0)
    }},
    {"app/doubts-view.js", (const unsigned char[]){
#embed "../../../Templates/app/doubts-view.js" suffix(, 0)
    }},
    {"app/drawing.js", (const unsigned char[]){
#embed "../../../Templates/app/drawing.js" suffix(, 0)
    }},
    {"app/editor-fields.js", (const unsigned char[]){
#embed "../../../Templates/app/editor-fields.js" suffix(, 0)
    }},
    {"app/editors.js", (const unsigned char[]){
#embed "../../../Templates/app/editors.js" suffix(, 0)
    }},
    {"app/entry-actions.js", (const unsigned char[]){
#embed "../../../Templates/app/entry-actions.js" suffix(, 0)
    }},
    {"app/explored-view.js", (const unsigned char[]){
#embed "../../../Templates/app/explored-view.js" suffix(, 0)
    }},
    {"app/export-dialog.js", (const unsigned char[]){
#embed "../../../Templates/app/export-dialog.js" suffix(, 0)
    }},
    {"app/first-steps.js", (const unsigned char[]){
#embed "../../../Templates/app/first-steps.js" suffix(, 0)
    }},
    {"app/outputs.js", (const unsigned char[]){
#embed "../../../Templates/app/outputs.js" suffix(, 0)
    }},
    {"app/finding-views.js", (const unsigned char[]){
#embed "../../../Templates/app/finding-views.js" suffix(, 0)
    }},
    {"app/format.js", (const unsigned char[]){
#embed "../../../Templates/app/format.js" suffix(, 0)
    }},
    {"app/geometry.js", (const unsigned char[]){
#embed "../../../Templates/app/geometry.js" suffix(, 0)
    }},
    {"app/icons.js", (const unsigned char[]){
#embed "../../../Templates/app/icons.js" suffix(, 0)
    }},
    {"app/import-limits.js", (const unsigned char[]){
#embed "../../../Templates/app/import-limits.js" suffix(, 0)
    }},
    {"app/import-preview.js", (const unsigned char[]){
#embed "../../../Templates/app/import-preview.js" suffix(, 0)
    }},
    {"app/import-view.js", (const unsigned char[]){
#embed "../../../Templates/app/import-view.js" suffix(, 0)
    }},
    {"app/index.html", (const unsigned char[]){
#embed "../../../Templates/app/index.html" suffix(, 0)
    }},
    {"app/load-warnings.js", (const unsigned char[]){
#embed "../../../Templates/app/load-warnings.js" suffix(, 0)
    }},
    {"app/logo.svg", (const unsigned char[]){
#embed "../../../Templates/app/logo.svg" suffix(, 0)
    }},
    {"app/logs.css", (const unsigned char[]){
#embed "../../../Templates/app/logs.css" suffix(, 0)
    }},
    {"app/main.js", (const unsigned char[]){
#embed "../../../Templates/app/main.js" suffix(, 0)
    }},
    {"app/map-controls.js", (const unsigned char[]){
#embed "../../../Templates/app/map-controls.js" suffix(, 0)
    }},
    {"app/map.css", (const unsigned char[]){
#embed "../../../Templates/app/map.css" suffix(, 0)
    }},
    {"app/map.js", (const unsigned char[]){
#embed "../../../Templates/app/map.js" suffix(, 0)
    }},
    {"app/message-views.js", (const unsigned char[]){
#embed "../../../Templates/app/message-views.js" suffix(, 0)
    }},
    {"app/mileage-view.js", (const unsigned char[]){
#embed "../../../Templates/app/mileage-view.js" suffix(, 0)
    }},
    {"app/modes.js", (const unsigned char[]){
#embed "../../../Templates/app/modes.js" suffix(, 0)
    }},
    {"app/naming-view.js", (const unsigned char[]){
#embed "../../../Templates/app/naming-view.js" suffix(, 0)
    }},
    {"app/near-popup.js", (const unsigned char[]){
#embed "../../../Templates/app/near-popup.js" suffix(, 0)
    }},
    {"app/notices.js", (const unsigned char[]){
#embed "../../../Templates/app/notices.js" suffix(, 0)
    }},
    {"app/on-this-day.js", (const unsigned char[]){
#embed "../../../Templates/app/on-this-day.js" suffix(, 0)
    }},
    {"app/panel.css", (const unsigned char[]){
#embed "../../../Templates/app/panel.css" suffix(, 0)
    }},
    {"app/parts.js", (const unsigned char[]){
#embed "../../../Templates/app/parts.js" suffix(, 0)
    }},
    {"app/pending-import.js", (const unsigned char[]){
#embed "../../../Templates/app/pending-import.js" suffix(, 0)
    }},
    {"app/photo-viewer.js", (const unsigned char[]){
#embed "../../../Templates/app/photo-viewer.js" suffix(, 0)
    }},
    {"app/photos.css", (const unsigned char[]){
#embed "../../../Templates/app/photos.css" suffix(, 0)
    }},
    {"app/photos.js", (const unsigned char[]){
#embed "../../../Templates/app/photos.js" suffix(, 0)
    }},
    {"app/pin.js", (const unsigned char[]){
#embed "../../../Templates/app/pin.js" suffix(, 0)
    }},
    {"app/place-view.js", (const unsigned char[]){
#embed "../../../Templates/app/place-view.js" suffix(, 0)
    }},
    {"app/places-view.js", (const unsigned char[]){
#embed "../../../Templates/app/places-view.js" suffix(, 0)
    }},
    {"app/raw-points.js", (const unsigned char[]){
#embed "../../../Templates/app/raw-points.js" suffix(, 0)
    }},
    {"app/region-colours.js", (const unsigned char[]){
#embed "../../../Templates/app/region-colours.js" suffix(, 0)
    }},
    {"app/request.js", (const unsigned char[]){
#embed "../../../Templates/app/request.js" suffix(, 0)
    }},
    {"app/router.js", (const unsigned char[]){
#embed "../../../Templates/app/router.js" suffix(, 0)
    }},
    {"app/session.js", (const unsigned char[]){
#embed "../../../Templates/app/session.js" suffix(, 0)
    }},
    {"app/settings-dialog.js", (const unsigned char[]){
#embed "../../../Templates/app/settings-dialog.js" suffix(, 0)
    }},
    {"app/shell.css", (const unsigned char[]){
#embed "../../../Templates/app/shell.css" suffix(, 0)
    }},
    {"app/stage.js", (const unsigned char[]){
#embed "../../../Templates/app/stage.js" suffix(, 0)
    }},
    {"app/stats-chart.js", (const unsigned char[]){
#embed "../../../Templates/app/stats-chart.js" suffix(, 0)
    }},
    {"app/stats-view.js", (const unsigned char[]){
#embed "../../../Templates/app/stats-view.js" suffix(, 0)
    }},
    {"app/stats.css", (const unsigned char[]){
#embed "../../../Templates/app/stats.css" suffix(, 0)
    }},
    {"app/status.js", (const unsigned char[]){
#embed "../../../Templates/app/status.js" suffix(, 0)
    }},
    {"app/street-labels.js", (const unsigned char[]){
#embed "../../../Templates/app/street-labels.js" suffix(, 0)
    }},
    {"app/street-layer.js", (const unsigned char[]){
#embed "../../../Templates/app/street-layer.js" suffix(, 0)
    }},
    {"app/street-offer.js", (const unsigned char[]){
#embed "../../../Templates/app/street-offer.js" suffix(, 0)
    }},
    {"app/street-tiles.js", (const unsigned char[]){
#embed "../../../Templates/app/street-tiles.js" suffix(, 0)
    }},
    {"app/theme.css", (const unsigned char[]){
#embed "../../../Templates/app/theme.css" suffix(, 0)
    }},
    {"app/tile-overlay.js", (const unsigned char[]){
#embed "../../../Templates/app/tile-overlay.js" suffix(, 0)
    }},
    {"app/tile-store.js", (const unsigned char[]){
#embed "../../../Templates/app/tile-store.js" suffix(, 0)
    }},
    {"app/trip-views.js", (const unsigned char[]){
#embed "../../../Templates/app/trip-views.js" suffix(, 0)
    }},
    {"map/cells.js", (const unsigned char[]){
#embed "../../../Templates/map/cells.js" suffix(, 0)
    }},
    {"map/colours.css", (const unsigned char[]){
#embed "../../../Templates/map/colours.css" suffix(, 0)
    }},
    {"map/data.js", (const unsigned char[]){
#embed "../../../Templates/map/data.js" suffix(, 0)
    }},
    {"map/draw.js", (const unsigned char[]){
#embed "../../../Templates/map/draw.js" suffix(, 0)
    }},
    {"map/labels.js", (const unsigned char[]){
#embed "../../../Templates/map/labels.js" suffix(, 0)
    }},
    {"map/main.js", (const unsigned char[]){
#embed "../../../Templates/map/main.js" suffix(, 0)
    }},
    {"map/style.css", (const unsigned char[]){
#embed "../../../Templates/map/style.css" suffix(, 0)
    }},
    {"map/view.js", (const unsigned char[]){
#embed "../../../Templates/map/view.js" suffix(, 0)
    }},
    {"app/year-choice.js", (const unsigned char[]){
#embed "../../../Templates/app/year-choice.js" suffix(, 0)
    }},
    {"share/data.js", (const unsigned char[]){
#embed "../../../Templates/share/data.js" suffix(, 0)
    }},
    {"share/main.js", (const unsigned char[]){
#embed "../../../Templates/share/main.js" suffix(, 0)
    }},
    {"share/page.html", (const unsigned char[]){
#embed "../../../Templates/share/page.html" suffix(, 0)
    }},
    {"share/player.js", (const unsigned char[]){
#embed "../../../Templates/share/player.js" suffix(, 0)
    }},
    {"share/style.css", (const unsigned char[]){
#embed "../../../Templates/share/style.css" suffix(, 0)
    }},
    {"leaflet/leaflet.js", (const unsigned char[]){
#embed LEAFLET_SCRIPT suffix(, 0)
    }},
    {"leaflet/leaflet.css", (const unsigned char[]){
#embed LEAFLET_STYLE suffix(, 0)
    }},
};

long wend_app_file_count(void) { return sizeof files / sizeof *files; }
const wend_app_file *wend_app_files(void) { return files; }

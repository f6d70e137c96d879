#include <libexif/exif-data.h>

// Swift imports neither the array of directories as an array nor tags that are macros.
static inline const ExifEntry *wend_exif_entry(ExifData *data, ExifIfd directory, unsigned short tag) {
    return exif_content_get_entry(data->ifd[directory], (ExifTag)tag);
}

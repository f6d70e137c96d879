#include <libxml/xmlversion.h>

// The system's ICU headers would clash with Foundation's own. They only add fields to the end of an unused struct.
#undef LIBXML_ICU_ENABLED

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>

// How many bytes the parser has passed. libxml2 2.15 deprecates the old call, and is the first with the new one.
static inline long wend_xml_position(xmlParserCtxtPtr context) {
#if LIBXML_VERSION >= 21500
    unsigned long position = 0;
    return xmlCtxtGetInputPosition(context, -1, NULL, NULL, NULL, &position) == 0 ? (long)position : -1;
#else
    return xmlByteConsumed(context);
#endif
}

// The entity of HTML with that name, or NULL. Newer versions deprecate the call, but offer no other for it.
static inline const htmlEntityDesc *wend_html_entity(const xmlChar *name) {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
    return htmlEntityLookup(name);
#pragma clang diagnostic pop
}

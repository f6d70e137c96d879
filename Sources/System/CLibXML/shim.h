#include <libxml/xmlversion.h>

// The system's ICU headers would clash with Foundation's own. They only add fields to the end of an unused struct.
#undef LIBXML_ICU_ENABLED

#include <libxml/HTMLparser.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>

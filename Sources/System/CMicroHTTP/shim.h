// libmicrohttpd is loaded when a server starts. Linked, it and GnuTLS behind it would slow down the start of every
// command. Its calls get typed stand-ins here, since Swift cannot make the variadic one.
#pragma once
#include <dlfcn.h>
#include <microhttpd.h>
#include <stdbool.h>

typedef struct {
    void *start_daemon, *stop_daemon, *get_connection_values_n;
    void *create_response_from_buffer, *create_response_from_fd64, *add_response_header;
    void *queue_response, *destroy_response;
} wend_mhd;

// Swift's names for the cases of an enumeration depend on the attributes that a version of the header gives it.
static const enum MHD_Result wend_mhd_go_on = MHD_YES, wend_mhd_close = MHD_NO;
static const enum MHD_ValueKind wend_mhd_query = MHD_GET_ARGUMENT_KIND, wend_mhd_headers = MHD_HEADER_KIND;

#define WEND_MHD_FIND(name) (mhd->name = dlsym(library, "MHD_" #name))
#define WEND_MHD(name) ((__typeof__(&MHD_##name))mhd.name)

// Fills `mhd` from the library of that name. False when it is missing or is not libmicrohttpd.
static inline bool wend_mhd_load(wend_mhd *mhd, const char *name) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    return library && WEND_MHD_FIND(start_daemon) && WEND_MHD_FIND(stop_daemon)
        && WEND_MHD_FIND(get_connection_values_n) && WEND_MHD_FIND(create_response_from_buffer)
        && WEND_MHD_FIND(create_response_from_fd64) && WEND_MHD_FIND(add_response_header)
        && WEND_MHD_FIND(queue_response) && WEND_MHD_FIND(destroy_response);
}

typedef struct {
    // 0 is no limit, for the last two.
    unsigned connections, connections_per_address, idle_seconds;
    size_t stack_size, buffer_size;
    // In PEM. Without them it serves plain HTTP.
    const char *certificate, *key;
} wend_mhd_settings;

// Serves a listening socket, with a thread for each connection. Both callbacks are given `context`.
static inline struct MHD_Daemon *wend_mhd_start(
    wend_mhd mhd, int listener, wend_mhd_settings settings, void *context, MHD_AccessHandlerCallback handle,
    MHD_RequestCompletedCallback complete) {
    struct MHD_OptionItem none[] = {{MHD_OPTION_END, 0, NULL}};
    struct MHD_OptionItem tls[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)settings.certificate},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)settings.key},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)"NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
        {MHD_OPTION_END, 0, NULL}};
    unsigned flags = MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_AUTO | MHD_USE_ITC;
    return WEND_MHD(start_daemon)(
        flags | (settings.certificate ? MHD_USE_TLS : 0), 0, NULL, NULL, handle, context,
        MHD_OPTION_LISTEN_SOCKET, (MHD_socket)listener,
        MHD_OPTION_CONNECTION_LIMIT, settings.connections,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, settings.connections_per_address,
        MHD_OPTION_CONNECTION_TIMEOUT, settings.idle_seconds,
        MHD_OPTION_THREAD_STACK_SIZE, settings.stack_size,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, settings.buffer_size,
        MHD_OPTION_NOTIFY_COMPLETED, complete, context,
        MHD_OPTION_ARRAY, settings.certificate ? tls : none, MHD_OPTION_END);
}

static inline void wend_mhd_stop(wend_mhd mhd, struct MHD_Daemon *daemon) { WEND_MHD(stop_daemon)(daemon); }

static inline void wend_mhd_each_value(
    wend_mhd mhd, struct MHD_Connection *connection, enum MHD_ValueKind kind, void *context,
    MHD_KeyValueIteratorN visit) {
    WEND_MHD(get_connection_values_n)(connection, kind, visit, context);
}

// The bytes are copied.
static inline struct MHD_Response *wend_mhd_response_of_bytes(wend_mhd mhd, const void *bytes, size_t count) {
    return WEND_MHD(create_response_from_buffer)(count, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}

// The response closes the descriptor.
static inline struct MHD_Response *wend_mhd_response_of_file(wend_mhd mhd, int descriptor, uint64_t size) {
    return WEND_MHD(create_response_from_fd64)(size, descriptor);
}

static inline bool wend_mhd_add_header(
    wend_mhd mhd, struct MHD_Response *response, const char *name, const char *value) {
    return WEND_MHD(add_response_header)(response, name, value) == MHD_YES;
}

static inline enum MHD_Result wend_mhd_queue(
    wend_mhd mhd, struct MHD_Connection *connection, unsigned status, struct MHD_Response *response) {
    return WEND_MHD(queue_response)(connection, status, response);
}

static inline void wend_mhd_release(wend_mhd mhd, struct MHD_Response *response) {
    WEND_MHD(destroy_response)(response);
}

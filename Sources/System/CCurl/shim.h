// libcurl is loaded when an upload starts. Linked, it and the TLS libraries behind it would slow down the start of
// every command. Its variadic calls, which Swift cannot make, get typed stand-ins here.
#pragma once

#include <curl/curl.h>
#include <dlfcn.h>
#include <stdbool.h>

typedef struct {
    void *global_init, *easy_init, *easy_cleanup, *easy_perform, *easy_setopt, *easy_getinfo, *easy_strerror;
    void *slist_append, *slist_free_all;
} wend_curl;

#define WEND_CURL_FIND(name) (curl->name = dlsym(library, "curl_" #name))
#define WEND_CURL(name) ((__typeof__(&curl_##name))curl.name)

// Fills `curl` from the library of that name and initialises it. False when it is missing or is not libcurl.
static inline bool wend_curl_load(wend_curl *curl, const char *name) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    return library && WEND_CURL_FIND(global_init) && WEND_CURL_FIND(easy_init) && WEND_CURL_FIND(easy_cleanup)
        && WEND_CURL_FIND(easy_perform) && WEND_CURL_FIND(easy_setopt) && WEND_CURL_FIND(easy_getinfo)
        && WEND_CURL_FIND(easy_strerror) && WEND_CURL_FIND(slist_append) && WEND_CURL_FIND(slist_free_all)
        && ((__typeof__(&curl_global_init))curl->global_init)(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

static inline CURL *wend_curl_open(wend_curl curl) { return WEND_CURL(easy_init)(); }
static inline void wend_curl_close(wend_curl curl, CURL *handle) { WEND_CURL(easy_cleanup)(handle); }
static inline CURLcode wend_curl_perform(wend_curl curl, CURL *handle) { return WEND_CURL(easy_perform)(handle); }
static inline const char *wend_curl_describe(wend_curl curl, CURLcode code) { return WEND_CURL(easy_strerror)(code); }

static inline struct curl_slist *wend_curl_append(wend_curl curl, struct curl_slist *list, const char *line) {
    return WEND_CURL(slist_append)(list, line);
}

static inline void wend_curl_free(wend_curl curl, struct curl_slist *list) { WEND_CURL(slist_free_all)(list); }

static inline CURLcode wend_curl_set_number(wend_curl curl, CURL *handle, CURLoption option, long value) {
    return WEND_CURL(easy_setopt)(handle, option, value);
}

static inline CURLcode wend_curl_set_pointer(wend_curl curl, CURL *handle, CURLoption option, const void *value) {
    return WEND_CURL(easy_setopt)(handle, option, value);
}

// Each callback is given `context`.
static inline void wend_curl_set_callbacks(
    wend_curl curl, CURL *handle, void *context, curl_read_callback read, curl_write_callback write,
    curl_write_callback header, curl_opensocket_callback open) {
    WEND_CURL(easy_setopt)(handle, CURLOPT_READFUNCTION, read);
    WEND_CURL(easy_setopt)(handle, CURLOPT_READDATA, context);
    WEND_CURL(easy_setopt)(handle, CURLOPT_WRITEFUNCTION, write);
    WEND_CURL(easy_setopt)(handle, CURLOPT_WRITEDATA, context);
    WEND_CURL(easy_setopt)(handle, CURLOPT_HEADERFUNCTION, header);
    WEND_CURL(easy_setopt)(handle, CURLOPT_HEADERDATA, context);
    WEND_CURL(easy_setopt)(handle, CURLOPT_OPENSOCKETFUNCTION, open);
    WEND_CURL(easy_setopt)(handle, CURLOPT_OPENSOCKETDATA, context);
}

// The HTTP status of the last reply, or 0.
static inline long wend_curl_status(wend_curl curl, CURL *handle) {
    long status = 0;
    WEND_CURL(easy_getinfo)(handle, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

// The seconds that its Retry-After asks for, as a number or as a date, or 0.
static inline int64_t wend_curl_retry_after(wend_curl curl, CURL *handle) {
    curl_off_t seconds = 0;
    WEND_CURL(easy_getinfo)(handle, CURLINFO_RETRY_AFTER, &seconds);
    return seconds;
}

// Where it redirects to, or null.
static inline const char *wend_curl_location(wend_curl curl, CURL *handle) {
    const char *url = 0;
    WEND_CURL(easy_getinfo)(handle, CURLINFO_REDIRECT_URL, &url);
    return url;
}

// The socket address, which is longer than its declared type.
static inline const struct sockaddr *wend_curl_peer(const struct curl_sockaddr *address) { return &address->addr; }

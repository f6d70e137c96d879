#pragma once
#include <nettle/sha2.h>
#include <nettle/version.h>

// `digest` has room for SHA256_DIGEST_SIZE bytes. From version 4 on, Nettle is no longer told that size.
static inline void wend_sha256(const uint8_t *message, size_t count, uint8_t *digest) {
    struct sha256_ctx context;
    sha256_init(&context);
    sha256_update(&context, count, message);
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(&context, digest);
#else
    sha256_digest(&context, SHA256_DIGEST_SIZE, digest);
#endif
}

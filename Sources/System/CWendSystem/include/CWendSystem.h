// What Swift cannot spell itself: vector masks, and system calls that hide behind feature macros.
#pragma once

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>

typedef uint8_t wend_bytes16 __attribute__((vector_size(16), aligned(1), may_alias));

// One bit for each of the 16 lanes, the first lane lowest.
static inline uint32_t wend_lane_bits(wend_bytes16 lanes) {
#if defined(__SSE2__)
    return (uint32_t)__builtin_ia32_pmovmskb128((char __attribute__((vector_size(16))))lanes);
#else
    typedef uint64_t halves __attribute__((vector_size(16)));
    halves bits = ((halves)lanes & 0x0101010101010101u) * 0x0102040810204080u >> 56;
    return (uint32_t)(bits[0] | bits[1] << 8);
#endif
}

// Which of the 16 bytes at `at` equal `byte`.
static inline uint32_t wend_mask_equal(const uint8_t *_Nonnull at, uint8_t byte) {
    return wend_lane_bits((wend_bytes16)(*(const wend_bytes16 *)at == byte));
}

// Which of the 16 bytes at `at` equal `byte` once the bits of `ignored` are set in them.
static inline uint32_t wend_mask_like(const uint8_t *_Nonnull at, uint8_t byte, uint8_t ignored) {
    return wend_lane_bits((wend_bytes16)((*(const wend_bytes16 *)at | ignored) == byte));
}

// Which of the 16 bytes at `at` lie between `low` and `high`, both included.
static inline uint32_t wend_mask_between(const uint8_t *_Nonnull at, uint8_t low, uint8_t high) {
    return wend_lane_bits((wend_bytes16)(*(const wend_bytes16 *)at - low <= (uint8_t)(high - low)));
}

// How many of the first `count` bytes equal `byte`.
long wend_count_byte(const uint8_t *_Nonnull bytes, long count, uint8_t byte);

// Whether each lead byte has just the continuation bytes that it announces. That is enough to tell UTF-8 from
// other encodings, and unlike Swift's validation needs no copy.
bool wend_is_utf8(const uint8_t *_Nonnull bytes, long count);

// A file in `folder` that has no name, and so vanishes however the process ends. -1 where the system has none.
int wend_open_nameless(const char *_Nonnull folder, int mode);

// Gives a nameless file its name.
int wend_link_nameless(int descriptor, const char *_Nonnull path);

// When the file was made, in nanoseconds since 1970. It is 0 where the system does not say.
int64_t wend_birth_time(const char *_Nonnull path);

// Reads an extended attribute, and gives its length. It is -1 where the file has none, or a longer one than `size`.
long wend_get_attribute(const char *_Nonnull path, const char *_Nonnull name, void *_Nonnull value, long size);

// Sets an extended attribute, where the file system has them.
void wend_set_attribute(const char *_Nonnull path, const char *_Nonnull name, const char *_Nonnull value);

// Raises the limit on open files to `count`, or as near to it as is allowed.
void wend_allow_open_files(int count);

// Where the process has a limit on memory, spends less of it, and has running out end with a message and status 1.
void wend_prepare_for_memory_limit(void);

// Has large arrays go back to the system when they are freed. glibc otherwise learns to put those of up to 32 MB on the
// heap, where they leave holes that the next, larger ones do not fit.
void wend_map_large_allocations(void);

// Gives freed memory back to the system. glibc otherwise keeps it for the thread that used it, which may have ended.
void wend_release_free_memory(void);

// Asks for room on the disk without changing the file's size. It is only a hint, which makes writing quicker.
void wend_reserve(int descriptor, long offset, long count);

// Starts to write out what has been written, without waiting. It is only a hint, which shortens a later fsync.
void wend_start_writing_out(int descriptor);

// Says that the first `count` bytes are not needed in memory. Linux then starts to write them out, and
// frees the pages that are on the disk already. It is only a hint.
void wend_release_cache(int descriptor, long count);

#define _GNU_SOURCE
#include "CWendSystem.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

long wend_count_byte(const uint8_t *bytes, long count, uint8_t byte) {
    long total = 0;
    long at = 0;
    while (count - at >= 64) {
        // A lane holds 255 at most.
        wend_bytes16 sums = {0};
        for (int round = 0; round < 63 && count - at >= 64; round++, at += 64) {
            const wend_bytes16 *part = (const wend_bytes16 *)(bytes + at);
            sums -= (wend_bytes16)((part[0] == byte) + (part[1] == byte) + (part[2] == byte) + (part[3] == byte));
        }
        for (int lane = 0; lane < 16; lane++) total += sums[lane];
    }
    for (; at < count; at++) total += bytes[at] == byte;
    return total;
}

enum { utf8_block_size = 128, utf8_look_back = 3 };

// It reads `utf8_look_back` bytes before the block.
static inline bool is_utf8_block(const uint8_t *block) {
    wend_bytes16 any = *(const wend_bytes16 *)(block - utf8_look_back);
    for (int at = 0; at < utf8_block_size; at += 16) any |= *(const wend_bytes16 *)(block + at);
    if (wend_lane_bits((wend_bytes16)(any >= 0x80)) == 0) return true;

    wend_bytes16 faults = {0};
    for (const uint8_t *at = block; at < block + utf8_block_size; at += 16) {
        wend_bytes16 announced = (wend_bytes16)((*(const wend_bytes16 *)(at - 1) >= 0xC0) |
                                                (*(const wend_bytes16 *)(at - 2) >= 0xE0) |
                                                (*(const wend_bytes16 *)(at - 3) >= 0xF0));
        faults |= announced ^ (wend_bytes16)((*(const wend_bytes16 *)at & 0xC0) == 0x80);
    }
    return wend_lane_bits(faults) == 0;
}

bool wend_is_utf8(const uint8_t *bytes, long count) {
    // The last block reaches beyond the end, where an unfinished character shows.
    for (long at = 0; at <= count; at += utf8_block_size) {
        const uint8_t *block = bytes + at;
        uint8_t padded[utf8_look_back + utf8_block_size];
        long rest = count - at;
        if (at == 0 || rest < utf8_block_size) {
            long back = at == 0 ? 0 : utf8_look_back;
            long size = rest < utf8_block_size ? rest : utf8_block_size;
            memset(padded, 0, sizeof padded);
            memcpy(padded + utf8_look_back - back, block - back, back + size);
            block = padded + utf8_look_back;
        }
        if (!is_utf8_block(block)) return false;
    }
    return true;
}

int wend_open_nameless(const char *folder, int mode) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0) return open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
#endif
    return -1;
}

int wend_link_nameless(int descriptor, const char *path) {
    char source[40];
    snprintf(source, sizeof source, "/proc/self/fd/%d", descriptor);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
}

int64_t wend_birth_time(const char *path) {
    const uint64_t second = 1000000000;
#if defined(__APPLE__)
    struct stat status;
    if (stat(path, &status) != 0 || status.st_birthtimespec.tv_sec <= 0) return 0;
    return (int64_t)(status.st_birthtimespec.tv_sec * second + status.st_birthtimespec.tv_nsec);
#elif defined(STATX_BTIME)
    struct statx status;
    if (statx(AT_FDCWD, path, 0, STATX_BTIME, &status) != 0 || !(status.stx_mask & STATX_BTIME)) return 0;
    return (int64_t)(status.stx_btime.tv_sec * second + status.stx_btime.tv_nsec);
#else
    return 0;
#endif
}

long wend_get_attribute(const char *path, const char *name, void *value, long size) {
#ifdef __APPLE__
    return getxattr(path, name, value, size, 0, 0);
#else
    return getxattr(path, name, value, size);
#endif
}

void wend_set_attribute(const char *path, const char *name, const char *value) {
#ifdef __APPLE__
    setxattr(path, name, value, strlen(value), 0, 0);
#else
    setxattr(path, name, value, strlen(value), 0);
#endif
}

void wend_allow_open_files(int count) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    if (limit.rlim_cur < (rlim_t)count) {
        limit.rlim_cur = limit.rlim_max < (rlim_t)count ? limit.rlim_max : (rlim_t)count;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    // Once there are threads, Linux pauses for milliseconds each time that the table of descriptors grows.
    int high = fcntl(STDERR_FILENO, F_DUPFD, 8000);
    if (high >= 0) close(high);
}

void wend_reserve(int descriptor, long offset, long count) {
#ifdef FALLOC_FL_KEEP_SIZE
    fallocate(descriptor, FALLOC_FL_KEEP_SIZE, offset, count);
#endif
}

void wend_start_writing_out(int descriptor) {
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void wend_release_cache(int descriptor, long count) {
#ifdef POSIX_FADV_DONTNEED
    posix_fadvise(descriptor, 0, count, POSIX_FADV_DONTNEED);
#endif
}

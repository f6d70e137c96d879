#include "CWendSystem.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static bool is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

// Swift cannot throw when an allocation fails: it crashes, on the thread whose errno still says why.
static void explain_crash(int number) {
    static const char message[] = "error: out of memory\n"
                                  "  try: raise the limit that `ulimit -v` or `ulimit -d` shows\n";
    if (errno == ENOMEM) {
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(1);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void wend_prepare_for_memory_limit(void) {
    if (!is_limited(RLIMIT_AS) && !is_limited(RLIMIT_DATA)) return;
#ifdef M_ARENA_MAX
    // Otherwise glibc claims 64 MB of addresses for each thread.
    mallopt(M_ARENA_MAX, 1);
#endif
    const int crashes[] = {SIGABRT, SIGILL, SIGTRAP, SIGSEGV};
    for (unsigned index = 0; index < sizeof crashes / sizeof *crashes; index++) signal(crashes[index], explain_crash);
}

void wend_map_large_allocations(void) {
#ifdef __GLIBC__
    enum { large = 4 << 20 };
    mallopt(M_MMAP_THRESHOLD, large);
    // This is the ratio that glibc keeps by itself until either is set.
    mallopt(M_TRIM_THRESHOLD, 2 * large);
#endif
}

void wend_release_free_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

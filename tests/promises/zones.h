// Profiler hooks that end the program unless zones nest, and end on the thread where they began.

#include "kerf.h"

#include <stdatomic.h>
#include <stdlib.h>

static _Thread_local uint32_t zone_depth;
static atomic_uint zone_count;

static uint64_t begin_zone(void *user, uint32_t zone) {
    (void)user;
    atomic_fetch_add_explicit(&zone_count, 1, memory_order_relaxed);
    return (uint64_t)zone << 32 | ++zone_depth;
}

static void end_zone(void *user, uint32_t zone, uint64_t token) {
    (void)user;
    if (token != ((uint64_t)zone << 32 | zone_depth--)) abort();
}

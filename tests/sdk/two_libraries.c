// Kerf's static library shares a program with another one that is written in Rust.

#include "kerf.h"

#include <stdlib.h>

int other_catches_a_panic(void);

static void *refuse(void *user, size_t size, size_t alignment) {
    (void)user, (void)size, (void)alignment;
    abort();
}

static void release(void *user, void *block, size_t size, size_t alignment) {
    (void)block;
    refuse(user, size, alignment);
}

int main(void) {
    // The other library's memory must not come through Kerf's hook.
    return kerf_allocator_set(refuse, release, NULL) != KERF_STATUS_OK || !other_catches_a_panic();
}

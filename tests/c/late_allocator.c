// An allocator is refused once there has been a context, and is then never called.

#include "kerf.h"

#include <stdlib.h>
#include <string.h>

static void *allocate(void *user, size_t size, size_t alignment) {
    (void)user, (void)size, (void)alignment;
    abort();
}

static void release(void *user, void *block, size_t size, size_t alignment) {
    (void)user, (void)block, (void)size, (void)alignment;
    abort();
}

static int is_refused(void) {
    return kerf_allocator_set(allocate, release, NULL) == KERF_STATUS_INVALID_ARGUMENT &&
           strstr(kerf_last_error(), "before the first context") != NULL;
}

int main(void) {
    for (int round = 0; round < 2; round++) {
        KerfContext context;
        if (kerf_context_create(NULL, &context) != KERF_STATUS_OK || !is_refused()) return 1;
        if (kerf_context_destroy(context) != KERF_STATUS_OK || !is_refused()) return 2;
    }
    return 0;
}

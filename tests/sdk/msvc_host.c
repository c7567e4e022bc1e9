// A host for Microsoft's ABI. It needs no C runtime, so that it can be built without Windows.

#include "kerf.h"

int start(void) {
    KerfContext context;
    return kerf_version() != KERF_VERSION ||
           kerf_context_create(NULL, &context) != KERF_STATUS_OK ||
           kerf_context_destroy(context) != KERF_STATUS_OK ||
           kerf_context_destroy(context) != KERF_STATUS_STALE_HANDLE;
}

// The allocator hook serves all of Kerf's memory, and a refused block gives a status.

#include "kerf.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))

static void fail(const char *condition, int line) {
    fprintf(stderr, "line %d: %s does not hold; last error: %s\n", line, condition,
            kerf_last_error());
    exit(1);
}

enum { RINGS = 48, VERTICES = RINGS * RINGS, INDICES = 6 * (RINGS - 1) * (RINGS - 1) };
enum { LARGE = 8192, HEADER = 2 * sizeof(size_t) };

// Memory that owes nothing to malloc. Each block follows its size and alignment.
typedef struct Arena {
    unsigned char bytes[64 << 20];
    size_t used, live_blocks, live_bytes;
    // Counts down the large blocks, and refuses the one that takes it to zero.
    int refuse_in;
} Arena;

static void *allocate(void *user, size_t size, size_t alignment) {
    Arena *arena = user;
    if (size >= LARGE && arena->refuse_in > 0 && --arena->refuse_in == 0) return NULL;
    unsigned char *block = arena->bytes + arena->used + HEADER;
    block += (alignment - (uintptr_t)block % alignment) % alignment;
    arena->used = (size_t)(block - arena->bytes) + size;
    CHECK(arena->used <= sizeof arena->bytes);
    size_t header[2] = {size, alignment};
    memcpy(block - HEADER, header, HEADER);
    arena->live_blocks += 1;
    arena->live_bytes += size;
    return block;
}

static void release(void *user, void *block, size_t size, size_t alignment) {
    Arena *arena = user;
    size_t header[2] = {size, alignment};
    CHECK((uintptr_t)block - (uintptr_t)arena->bytes < arena->used);
    CHECK(memcmp((unsigned char *)block - HEADER, header, HEADER) == 0);
    memset((unsigned char *)block - HEADER, 0xDD, HEADER + size);
    arena->live_blocks -= 1;
    arena->live_bytes -= size;
}

// What the C library has handed out, where it can tell.
static size_t malloc_bytes(void) {
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
#else
    return 0;
#endif
}

static Arena arena;
static float positions[VERTICES][3];
static uint32_t indices[INDICES];

// A bowl, every point of which is on its hull.
static void make_bowl(void) {
    uint32_t *index = indices;
    for (uint32_t at = 0; at < VERTICES; at++) {
        float x = (float)(at % RINGS) / RINGS - 0.5f, y = (float)(at / RINGS) / RINGS - 0.5f;
        float point[3] = {x, y, sqrtf(1.0f - x * x - y * y)};
        memcpy(positions[at], point, sizeof point);
        if (at % RINGS + 1 < RINGS && at / RINGS + 1 < RINGS) {
            uint32_t quad[6] = {at, at + 1, at + RINGS, at + 1, at + RINGS + 1, at + RINGS};
            memcpy(index, quad, sizeof quad);
            index += 6;
        }
    }
}

// Makes a mesh and its hulls, and stops at the first failure.
static KerfStatus work(KerfContext context) {
    KerfStream points = {positions, VERTICES, 0, KERF_FORMAT_F32, 3};
    KerfVertexStream streams[2] = {{KERF_ATTRIBUTE_POSITION, 0, points},
                                   {KERF_ATTRIBUTE_NORMAL, 0, points}};
    KerfMeshDesc mesh_desc;
    CHECK(kerf_mesh_desc_init(&mesh_desc, sizeof mesh_desc) == KERF_STATUS_OK);
    mesh_desc.streams = streams;
    mesh_desc.stream_count = 2;
    mesh_desc.indices = (KerfStream){indices, INDICES, 0, KERF_FORMAT_U32, 1};
    mesh_desc.weld_tolerance = 1e-6f;
    KerfHullDesc hull_desc;
    CHECK(kerf_hull_desc_init(&hull_desc, sizeof hull_desc) == KERF_STATUS_OK);
    KerfHullSplitDesc cut;
    CHECK(kerf_hull_split_desc_init(&cut, sizeof cut) == KERF_STATUS_OK);
    cut.plane.normal[0] = 1.0;
    cut.caps.max_vertices = 12;
    KerfTopologyInfo topology = {.struct_size = sizeof topology};
    KerfHull hull, front, back;

    KerfStatus status = kerf_mesh_create(context, &mesh_desc, &hull_desc.mesh);
    if (status == KERF_STATUS_OK) status = kerf_mesh_get_topology(hull_desc.mesh, &topology);
    if (status == KERF_STATUS_OK) status = kerf_hull_create(context, &hull_desc, &hull);
    if (status == KERF_STATUS_OK) status = kerf_hull_split(&hull, 1, &cut, &front, &back, NULL);
    CHECK(status != KERF_STATUS_OK || topology.open_edge_count == 4 * (RINGS - 1));
    return status;
}

static void serves_all_memory(void) {
    size_t before = malloc_bytes();
    KerfContext context;
    CHECK(kerf_context_create(NULL, &context) == KERF_STATUS_OK);
    CHECK(work(context) == KERF_STATUS_OK);
    KerfContextInfo info = {.struct_size = sizeof info};
    CHECK(kerf_context_get_info(context, &info) == KERF_STATUS_OK);
    CHECK(info.live_bytes > sizeof indices && arena.live_bytes >= info.live_bytes);
    CHECK(malloc_bytes() == before);
    CHECK(kerf_context_destroy(context) == KERF_STATUS_OK);
}

// Refuses each large block in turn. The table of handles, which stays, is already there.
static void survives_every_refusal(void) {
    size_t used = arena.used, blocks = arena.live_blocks;
    int refusals = 0;
    for (KerfStatus status = KERF_STATUS_OUT_OF_MEMORY; status != KERF_STATUS_OK; refusals++) {
        KerfContext context;
        CHECK(kerf_context_create(NULL, &context) == KERF_STATUS_OK);
        arena.refuse_in = refusals + 1;
        status = work(context);
        CHECK(status == (arena.refuse_in == 0 ? KERF_STATUS_OUT_OF_MEMORY : KERF_STATUS_OK));
        CHECK(status == KERF_STATUS_OK || strstr(kerf_last_error(), "refused") != NULL);
        CHECK(kerf_context_destroy(context) == KERF_STATUS_OK);
        CHECK(arena.live_blocks == blocks);
        arena.used = used;
    }
    CHECK(refusals > 20);
}

int main(void) {
    make_bowl();
    CHECK(kerf_version() == KERF_VERSION);
    CHECK(kerf_allocator_set(allocate, NULL, &arena) == KERF_STATUS_NULL_POINTER);
    CHECK(kerf_allocator_set(allocate, release, &arena) == KERF_STATUS_OK);
    CHECK(kerf_allocator_set(allocate, release, NULL) == KERF_STATUS_INVALID_ARGUMENT);
    serves_all_memory();
    survives_every_refusal();
    return 0;
}

// Threads create, query, edit and destroy the same objects at once, and destroy their context
// during one another's calls. With --race it breaks the rules, to show that a race is seen.

#include "check.h"
#include "zones.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum { THREADS = 4, CALLS = 1500, CALLS_PER_CONTEXT = 500 };
enum { DROPPED_SCENES = 16, BYSTANDERS = 64 };
enum {
    CONTEXT,
    MESH,
    HULL,
    BLADE,
    TERRAIN,
    TREE,
    SCENE,
    INSTANCE,
    COLLIDER,
    CLOTH,
    OTHER_CLOTH,
    DETAIL,
    CAVE,
    LEVEL,
    COMPOUND,
    STRUCTURE,
    KINDS
};
// More rays than a batch casts on one thread.
enum { ACTIONS = 27, RAYS = 130 };

// Relaxed, so that sharing a handle orders nothing that the library should order itself.
static _Atomic uint64_t shared[KINDS];
static atomic_uint successes[ACTIONS], stale_count;

#define GET(type, kind) ((type){atomic_load_explicit(&shared[kind], memory_order_relaxed)})
// Makes an object, puts it in the shared place, and destroys the one that was there.
#define REPLACE(type, kind, destroy, create) \
    do { \
        type made; \
        if (allowed(create)) \
            allowed(destroy( \
                (type){atomic_exchange_explicit(&shared[kind], made.id, memory_order_relaxed)})); \
    } while (0)

static int allowed(KerfStatus status) {
    // For a moment the old context lives beside the new one, and a compound refuses its meshes.
    if (status == KERF_STATUS_INVALID_ARGUMENT && strstr(kerf_last_error(), "another context"))
        return 0;
    CHECK(status == KERF_STATUS_OK || status == KERF_STATUS_STALE_HANDLE ||
          status == KERF_STATUS_NULL_HANDLE || status == KERF_STATUS_BUSY);
    if (status == KERF_STATUS_STALE_HANDLE)
        atomic_fetch_add_explicit(&stale_count, 1, memory_order_relaxed);
    return status == KERF_STATUS_OK;
}

typedef struct Job {
    KerfTask task;
    void *data;
    uint32_t begin, end;
} Job;

static void *run_job(void *pointer) {
    Job *job = pointer;
    job->task(job->data, job->begin, job->end);
    return NULL;
}

// With a `user`, it destroys that context in the middle of the batch.
static void parallel_for(void *user, uint32_t count, uint32_t range, KerfTask task, void *data) {
    (void)range;
    pthread_t helper;
    Job job = {task, data, count / 2, count};
    CHECK(pthread_create(&helper, NULL, run_job, &job) == 0);
    if (user) MUST(kerf_context_destroy(*(KerfContext *)user));
    task(data, 0, count / 2);
    CHECK(pthread_join(helper, NULL) == 0);
}

static KerfStatus create_context(void *user, KerfContext *context) {
    DESC(KerfContextDesc, desc, kerf_context_desc_init);
    desc.parallel_for = parallel_for;
    desc.user = user;
    return kerf_context_create(&desc, context);
}

static const uint8_t SAMPLES[25] = {0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1};
static const KerfRay DOWN = {{0.4, 9, 0.3}, {0, -1, 0}, 100, 0};

static KerfStatus create_cloth(KerfContext context, KerfCloth *cloth) {
    DESC(KerfClothDesc, desc, kerf_cloth_desc_init);
    // Clear of the colliders: it takes the same locks, and costs the sanitizer far less.
    desc.grid = (KerfClothGrid){{0, 9, 0}, {1, 0, 0}, {0, 0, 1}, 3, 3, 0};
    return kerf_cloth_create(context, &desc, cloth);
}

static void renew(uint32_t kind, uint32_t choice) {
    KerfContext context = GET(KerfContext, CONTEXT);
    KerfMesh mesh = GET(KerfMesh, MESH);
    KerfGrid grid = {SAMPLES, 5, 5, 0, 0, KERF_FORMAT_U8, 0};
    DESC(KerfHullDesc, hull, kerf_hull_desc_init);
    DESC(KerfTerrainDesc, ground, kerf_terrain_desc_init);
    DESC(KerfColliderDesc, solid, kerf_collider_desc_init);
    DESC(KerfCaveDesc, map, kerf_cave_desc_init);
    hull.points = CUBE_POINTS;
    ground.cells_x = ground.cells_z = 4;
    ground.heights = map.samples = grid;
    solid.kind = choice % 2 ? KERF_SHAPE_KIND_TERRAIN : KERF_SHAPE_KIND_MESH;
    solid.terrain = GET(KerfTerrain, TERRAIN);
    solid.mesh = mesh;
    KerfLevelNode node = {solid.transform, mesh, KERF_NO_NODE, 0, NULL};
    DESC(KerfCompoundDesc, body, kerf_compound_desc_init);
    body.parts = &(KerfPart){.mesh = mesh};
    body.part_count = 1;
    switch (kind) {
    case MESH: REPLACE(KerfMesh, kind, kerf_mesh_destroy, create_cube(context, &made)); break;
    case HULL:
        REPLACE(KerfHull, kind, kerf_hull_destroy, kerf_hull_create(context, &hull, &made));
        break;
    case BLADE:
        REPLACE(KerfBlade, kind, kerf_blade_destroy, kerf_blade_create(context, &made));
        break;
    case TERRAIN:
        REPLACE(KerfTerrain, kind, kerf_terrain_destroy,
                kerf_terrain_create(context, &ground, &made));
        break;
    case TREE:
        REPLACE(KerfMeshTree, kind, kerf_mesh_tree_destroy, kerf_mesh_tree_create(mesh, &made));
        break;
    case SCENE:
        REPLACE(KerfScene, kind, kerf_scene_destroy, kerf_scene_create(context, &made));
        break;
    case COLLIDER:
        REPLACE(KerfCollider, kind, kerf_collider_destroy,
                kerf_collider_create(context, &solid, &made));
        break;
    case CLOTH:
    case OTHER_CLOTH:
        REPLACE(KerfCloth, kind, kerf_cloth_destroy, create_cloth(context, &made));
        break;
    case DETAIL:
        REPLACE(KerfClothDetail, kind, kerf_cloth_detail_destroy,
                kerf_cloth_detail_create(GET(KerfCloth, CLOTH), mesh, &made));
        break;
    case CAVE:
        REPLACE(KerfCave, kind, kerf_cave_destroy, kerf_cave_create(context, &map, &made));
        break;
    case LEVEL:
        REPLACE(KerfLevel, kind, kerf_level_destroy,
                kerf_level_create(context, &node, 1, 0, NULL, &made));
        break;
    case COMPOUND:
        REPLACE(KerfCompound, kind, kerf_compound_destroy,
                kerf_compound_create(context, &body, &made));
        break;
    case STRUCTURE:
        REPLACE(KerfStructure, kind, kerf_structure_destroy,
                kerf_structure_create(context, NULL, &made));
        break;
    }
}

static KerfStatus slice_twice(KerfMesh mesh, const KerfHull *hull) {
    DESC(KerfSliceDesc, desc, kerf_slice_desc_init);
    desc.plane = (KerfPlane){{1, 1, 0}, 0.9};
    desc.hulls = hull;
    desc.hull_count = hull != NULL;
    KerfCut cuts[2];
    KerfStatus status =
        kerf_mesh_slice_batch((KerfMesh[]){mesh, mesh}, (KerfSliceDesc[]){desc, desc}, 2, 0, cuts);
    for (int at = 0; at < 2 && status == KERF_STATUS_OK; at++) allowed(kerf_cut_destroy(cuts[at]));
    return status;
}

static KerfStatus add_instance(KerfScene scene, uint32_t choice) {
    DESC(KerfShapeDesc, shape, kerf_shape_desc_init);
    shape.kind = choice % 2 ? KERF_SHAPE_KIND_TERRAIN : KERF_SHAPE_KIND_MESH;
    shape.terrain = GET(KerfTerrain, TERRAIN);
    shape.mesh_tree = GET(KerfMeshTree, TREE);
    KerfInstance instance;
    KerfStatus status = kerf_scene_add(scene, &shape, 1, 0, &instance);
    if (status == KERF_STATUS_OK)
        atomic_store_explicit(&shared[INSTANCE], instance.id, memory_order_relaxed);
    return status;
}

static KerfStatus act(uint32_t action, uint32_t choice) {
    KerfMesh mesh = GET(KerfMesh, MESH);
    KerfHull hull = GET(KerfHull, HULL);
    KerfScene scene = GET(KerfScene, SCENE);
    KerfTerrain terrain = GET(KerfTerrain, TERRAIN);
    KerfCollider collider = GET(KerfCollider, COLLIDER);
    KerfCloth cloths[] = {GET(KerfCloth, CLOTH), GET(KerfCloth, OTHER_CLOTH)},
              cloth = cloths[choice % 2];
    KerfTransform place = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {choice % 8 / 64.0, 0, 0}};
    KerfGrid patch = {SAMPLES + choice % 8, 2, 2, 0, 0, KERF_FORMAT_U8, 0};
    KerfRay rays[RAYS];
    KerfHit hits[RAYS];
    float points[64][3];
    KerfVertexBuffer field = {KERF_ATTRIBUTE_POSITION, 0, {points, 64, 0, KERF_FORMAT_F32, 3}};
    KerfCaveParts parts = {.struct_size = sizeof parts};
    KerfStructure structure = GET(KerfStructure, STRUCTURE);
    KerfStructureInfo frame = {.struct_size = sizeof frame};
    DESC(KerfMemberDesc, member, kerf_member_desc_init);
    member.compound = GET(KerfCompound, COMPOUND);
    uint32_t particle = choice % 9, number;
    switch (action) {
    case 0: return slice_twice(mesh, &hull);
    case 1:
        return kerf_mesh_get_topology(mesh,
                                      &(KerfTopologyInfo){.struct_size = sizeof(KerfTopologyInfo)});
    case 2: return kerf_blade_reset(GET(KerfBlade, BLADE));
    case 3: return kerf_blade_move(GET(KerfBlade, BLADE), place.translation, DOWN.origin, NULL);
    case 4: return kerf_terrain_set_heights(terrain, 1, 1, &patch);
    case 5: return kerf_terrain_raycast(terrain, &DOWN, NULL, hits);
    case 6: return kerf_mesh_tree_refit(GET(KerfMeshTree, TREE), &CUBE_POINTS, NULL);
    case 7: return kerf_mesh_tree_raycast(GET(KerfMeshTree, TREE), &DOWN, NULL, hits);
    case 8: return add_instance(scene, choice);
    case 9: return kerf_scene_set_transform(scene, GET(KerfInstance, INSTANCE), &place);
    case 10: return kerf_scene_remove(scene, GET(KerfInstance, INSTANCE));
    case 11: return kerf_scene_raycast(scene, &DOWN, NULL, hits);
    case 12:
        for (int at = 0; at < RAYS; at++) rays[at] = DOWN, rays[at].max_distance = at % 30 ? 1 : 99;
        return kerf_scene_raycast_batch(scene, rays, RAYS, 0, NULL, hits, 0);
    case 13: return kerf_scene_add_level(scene, GET(KerfLevel, LEVEL), 1, 0, NULL, 0);
    case 14: return kerf_collider_set_transform(collider, &place);
    case 15: return kerf_cloth_set_colliders(cloth, &collider, 1);
    case 16:
        return cloths[0].id == cloths[1].id ? KERF_STATUS_NULL_HANDLE
                                            : kerf_cloth_step(cloths, 2, 0.002f);
    case 17: return kerf_cloth_set_pinned(cloth, &particle, 1, choice / 9 % 2);
    case 18: return kerf_cloth_read_vertices(cloth, &field, 1);
    case 19: return kerf_cloth_detail_read_vertices(GET(KerfClothDetail, DETAIL), &field, 1);
    case 20: return kerf_cave_set_samples(GET(KerfCave, CAVE), 1, 1, &patch);
    case 21: return kerf_structure_add(structure, &member, &number);
    case 22: return kerf_structure_step(structure, 1, &frame);
    case 23:
        return kerf_structure_get_debug_lines(structure, KERF_DEBUG_KINDS_ALL, NULL, 0, 0, &number);
    case 24: return kerf_cloth_get_debug_lines(cloth, KERF_DEBUG_KINDS_ALL, NULL, 0, 0, &number);
    case 25:
        return choice % 2 ? kerf_profiler_set(begin_zone, end_zone, NULL)
                          : kerf_profiler_set(NULL, NULL, NULL);
    default: return kerf_cave_build(GET(KerfCave, CAVE), 0, KERF_CAVE_PART_SOLID, &parts);
    }
}

static void renew_all(void) {
    REPLACE(KerfContext, CONTEXT, kerf_context_destroy, create_context(NULL, &made));
    for (uint32_t kind = MESH; kind < KINDS; kind++) renew(kind, 0);
}

static void *work(void *seed) {
    uint64_t state = (uintptr_t)seed;
    for (uint32_t call = 1; call <= CALLS; call++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        uint32_t action = (uint32_t)(state >> 40) % (ACTIONS + 4),
                 choice = (uint32_t)(state >> 20) & 0xFFFFF;
        if (call % CALLS_PER_CONTEXT == 100 * (uintptr_t)seed) renew_all();
        if (action >= ACTIONS)
            renew(choice / 2 % KINDS, choice);
        else if (allowed(act(action, choice)))
            atomic_fetch_add_explicit(&successes[action], 1, memory_order_relaxed);
        CHECK(zone_depth == 0);
        if (choice % 4 == 0) sched_yield();
    }
    return NULL;
}

static void a_batch_outlives_its_context(void) {
    KerfContext context;
    KerfMesh mesh;
    KerfCloth cloths[2];
    MUST(create_context(&context, &context));
    MUST(create_cube(context, &mesh));
    CHECK(slice_twice(mesh, NULL) == KERF_STATUS_STALE_HANDLE);
    MUST(create_context(&context, &context));
    MUST(create_cloth(context, &cloths[0]));
    MUST(create_cloth(context, &cloths[1]));
    allowed(kerf_cloth_step(cloths, 2, 0.02f));
    CHECK(kerf_cloth_destroy(cloths[0]) == KERF_STATUS_STALE_HANDLE);
}

static atomic_bool is_editing;

static void *keep_editing(void *terrain) {
    KerfGrid patch = {SAMPLES, 2, 2, 0, 0, KERF_FORMAT_U8, 0};
    while (atomic_load_explicit(&is_editing, memory_order_relaxed))
        allowed(kerf_terrain_set_heights(*(KerfTerrain *)terrain, 1, 1, &patch));
    return NULL;
}

// A batch is its scene's last owner, and drops it while a terrain in it is edited.
static void an_edit_meets_a_scene_that_is_being_dropped(void) {
    KerfContext context;
    KerfScene scene;
    KerfInstance instance;
    KerfRay rays[RAYS];
    KerfHit hits[RAYS];
    pthread_t editor;
    DESC(KerfShapeDesc, shape, kerf_shape_desc_init);
    MUST(create_context(&context, &context));
    MUST(kerf_scene_create(context, &scene));
    // These are dropped first, which leaves the edit time to come between.
    shape.kind = KERF_SHAPE_KIND_MESH;
    shape.mesh_tree = GET(KerfMeshTree, TREE);
    for (int at = 0; at < BYSTANDERS; at++) MUST(kerf_scene_add(scene, &shape, 0, 0, &instance));
    shape.kind = KERF_SHAPE_KIND_TERRAIN;
    shape.terrain = GET(KerfTerrain, TERRAIN);
    MUST(kerf_scene_add(scene, &shape, 1, 0, &instance));
    for (int at = 0; at < RAYS; at++) rays[at] = DOWN, rays[at].max_distance = at % 30 ? 1 : 99;

    atomic_store_explicit(&is_editing, 1, memory_order_relaxed);
    CHECK(pthread_create(&editor, NULL, keep_editing, &shape.terrain) == 0);
    MUST(kerf_scene_raycast_batch(scene, rays, RAYS, 0, NULL, hits, 0));
    atomic_store_explicit(&is_editing, 0, memory_order_relaxed);
    CHECK(pthread_join(editor, NULL) == 0);
}

static atomic_uint turn;

// These write one struct, from within the library. They take turns, because the sanitizer can miss
// two writes at the same instant; a relaxed count orders nothing in its eyes.
static void *race(void *number) {
    static KerfMeshDesc contested;
    while (atomic_load_explicit(&turn, memory_order_relaxed) != (uintptr_t)number) sched_yield();
    MUST(kerf_mesh_desc_init(&contested, sizeof contested));
    atomic_fetch_add_explicit(&turn, 1, memory_order_relaxed);
    return NULL;
}

int main(int count, char **arguments) {
    int is_racing = count > 1 && strcmp(arguments[1], "--race") == 0;
    pthread_t threads[THREADS];
    a_batch_outlives_its_context();
    renew_all();
    for (int round = 0; round < DROPPED_SCENES && !is_racing; round++)
        an_edit_meets_a_scene_that_is_being_dropped();
    for (uintptr_t at = 0; at < THREADS; at++) {
        void *argument = (void *)(is_racing ? at : at + 1);
        CHECK(pthread_create(&threads[at], NULL, is_racing ? race : work, argument) == 0);
    }
    for (int at = 0; at < THREADS; at++) CHECK(pthread_join(threads[at], NULL) == 0);
    MUST(kerf_context_destroy(GET(KerfContext, CONTEXT)));
    for (int action = 0; action < ACTIONS && !is_racing; action++) CHECK(successes[action] > 0);
    printf("%d calls on each of %d threads; %u met a stale handle\n", CALLS, THREADS, stale_count);
    return 0;
}

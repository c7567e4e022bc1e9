// Calls that reach further than those of arguments.h: each changes the arguments that it is given.
// Keep them small: the time grows with the square of their blocks.

#include <math.h>

// A closed ring of `2 * around * across` triangles.
static KerfMesh new_ring(uint32_t around, uint32_t across) {
    static float points[1 << 16][3];
    static uint32_t indices[6 << 16];
    for (uint32_t at = 0; at < around * across; at++) {
        uint32_t u = at / across, v = at % across;
        double turn = 2 * M_PI * u / around, roll = 2 * M_PI * v / across;
        double radius = 1 + 0.4 * cos(roll);
        memcpy(points[at], (float[]){radius * cos(turn), radius * sin(turn), 0.4 * sin(roll)}, 12);
        uint32_t next = (u + 1) % around * across, up = (v + 1) % across;
        uint32_t quad[] = {at, next + v, next + up, at, next + up, u * across + up};
        memcpy(&indices[6 * at], quad, sizeof quad);
    }
    KerfStream positions = {points, around * across, 0, KERF_FORMAT_F32, 3};
    KerfVertexStream streams[] = {{KERF_ATTRIBUTE_POSITION, 0, positions},
                                  {KERF_ATTRIBUTE_NORMAL, 0, positions}};
    KerfMeshDesc desc;
    KerfMesh mesh;
    MUST(kerf_mesh_desc_init(&desc, sizeof desc));
    desc.streams = streams, desc.stream_count = 2;
    desc.indices = (KerfStream){indices, 6 * around * across, 0, KERF_FORMAT_U32, 1};
    MUST(kerf_mesh_create(context, &desc, &mesh));
    return mesh;
}

static KerfMesh new_small_ring(void) { return new_ring(6, 4); }

static void slice_to_islands(kerf_mesh_slice_arguments *call) {
    KerfSliceDesc *desc = (KerfSliceDesc *)call->desc;
    call->mesh = new_small_ring();
    desc->plane.distance = 0.2, desc->islands = KERF_ISLANDS_TOUCHING;
    desc->hull_caps.max_vertices = 6, desc->hull_inset = 0.001f, desc->lean = 1;
}

static void slice_an_open_mesh(kerf_mesh_slice_arguments *call) { call->mesh = new_mesh(false); }

static void sever_a_ring(kerf_mesh_slice_arguments *call) {
    call->mesh = new_small_ring();
    ((KerfSliceDesc *)call->desc)->blade = new_blade();
}

// Through the cube and back, on a stroke that is not flat.
static void sever_in_two_passes(kerf_mesh_slice_arguments *call) {
    KerfSliceDesc *desc = (KerfSliceDesc *)call->desc;
    desc->blade = new_blade(), desc->pose = NULL;
    MUST(kerf_blade_move(desc->blade, (double[]){-2, 0.3, 2}, (double[]){2, 0.3, 2}, NULL));
    MUST(kerf_blade_move(desc->blade, (double[]){-2, 0.3, -2}, (double[]){2, 0.3, -2}, NULL));
}

static void take_several_hulls(kerf_cut_get_piece_hulls_arguments *call) {
    KerfSliceDesc desc;
    MUST(kerf_slice_desc_init(&desc, sizeof desc));
    desc.plane = PLANE;
    desc.hulls = (KerfHull[]){new_hull(), new_hull(), new_hull()}, desc.hull_count = 3;
    MUST(kerf_mesh_slice(new_mesh(true), &desc, &call->cut));
}

static void fracture_a_ring(kerf_mesh_fracture_arguments *call) {
    KerfFractureDesc *desc = (KerfFractureDesc *)call->desc;
    call->mesh = new_ring(4, 3);
    desc->cell_count = 2, desc->max_hulls = 1;
}

static void decompose_a_ring(kerf_mesh_decompose_arguments *call) {
    call->mesh = new_ring(4, 3);
    ((KerfDecomposeDesc *)call->desc)->progress = report_progress;
}

static void step_busy_cloths(kerf_cloth_step_arguments *call) {
    for (int at = 0; at < 2; at++) ((KerfCloth *)call->cloths)[at] = new_busy_cloth();
}

static void restore_a_torn_cloth(kerf_cloth_restore_arguments *call) {
    call->cloth = new_stepped_cloth();
    MUST(kerf_cloth_save(call->cloth, seen, sizeof seen, &call->size));
    call->state = new_block("state", "void", (uint32_t)call->size, seen);
    MUST(kerf_cloth_remove(call->cloth, KERF_CLOTH_ELEMENT_TRIANGLE, (uint32_t[]){0}, 1));
}

static void merge_busy_cloths(kerf_cloth_merge_arguments *call) { call->other = new_busy_cloth(); }

static void weld_a_seam(kerf_cloth_sew_arguments *call) {
    ((KerfClothSewDesc *)call->desc)->weld = 1;
}

static void measure_overlap(kerf_cloth_get_overlap_arguments *call) {
    call->cloth = new_stepped_cloth();
}

// The next instance makes the scene's lists grow, and its tree is then rebuilt.
static void fill_a_scene(kerf_scene_add_arguments *call) {
    KerfShapeDesc shape = shape_desc(KERF_SHAPE_KIND_MESH);
    for (int at = 0; at < 30; at++) {
        shape.transform.translation[0] = 0.1 * at;
        MUST(kerf_scene_add(call->scene, &shape, 1, at, &latest_instance));
    }
    *(KerfShapeDesc *)call->shape = shape_desc(KERF_SHAPE_KIND_TERRAIN);
}

static void dig_under_a_scene(kerf_terrain_set_heights_arguments *call) {
    KerfShapeDesc ground = shape_desc(KERF_SHAPE_KIND_TERRAIN);
    KerfScene scene = new_scene();
    MUST(kerf_scene_add(scene, &ground, 1, 0, &latest_instance));
    call->terrain = ground.terrain;
    new_block("scene", "KerfScene", 1, &scene);
}

static KerfStatus read_buffer(void *user, const char *name, void *data, uint64_t size) {
    (void)user, (void)name;
    memcpy(data, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, size);
    return call_kerf_again(), KERF_STATUS_OK;
}

static void load_through_a_hook(kerf_level_load_arguments *call) {
    KerfLevelFileDesc *file = (KerfLevelFileDesc *)call->file;
    char *uri = memmem(file->data, file->size, "data:", 5);
    static const char END[] = "a.bin\"}]}";
    memcpy(uri, END, strlen(END));
    file->size = (uint64_t)(uri - (const char *)file->data) + strlen(END);
    file->read_buffer = read_buffer;
}

static void load_an_obj_file(kerf_level_load_arguments *call) {
    KerfLevelFileDesc *file = (KerfLevelFileDesc *)call->file;
    FILE *stream = fopen(file->path = "refusals.obj", "w");
    fputs("o Gate\nusemtl Oak\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n", stream);
    fclose(stream);
    file->data = NULL, file->size = 0;
}

#define WORKLOADS(X) \
    X(kerf_mesh_slice, slice_to_islands) \
    X(kerf_mesh_slice, slice_an_open_mesh) \
    X(kerf_mesh_slice, sever_a_ring) \
    X(kerf_mesh_slice, sever_in_two_passes) \
    X(kerf_cut_get_piece_hulls, take_several_hulls) \
    X(kerf_mesh_fracture, fracture_a_ring) \
    X(kerf_mesh_decompose, decompose_a_ring) \
    X(kerf_cloth_step, step_busy_cloths) \
    X(kerf_cloth_restore, restore_a_torn_cloth) \
    X(kerf_cloth_merge, merge_busy_cloths) \
    X(kerf_cloth_sew, weld_a_seam) \
    X(kerf_cloth_get_overlap, measure_overlap) \
    X(kerf_scene_add, fill_a_scene) \
    X(kerf_terrain_set_heights, dig_under_a_scene) \
    X(kerf_level_load, load_through_a_hook) \
    X(kerf_level_load, load_an_obj_file)

#define ADAPT(export, change) \
    static void change##_in(void *arguments) { change(arguments); }
WORKLOADS(ADAPT)

typedef struct Workload {
    const char *export, *name;
    void (*change)(void *arguments);
} Workload;
#define ROW(export, change) {#export, #change, change##_in},
static const Workload HEAVY[] = {WORKLOADS(ROW)};

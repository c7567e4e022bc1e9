// The blocks of C in the manual of release 1.0, word for word, each with what it takes for granted
// and a check of its result.

#include <kerf.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The blocks ignore statuses, so a failure shows only in its message.
#define CHECK(condition) ((condition) && !*kerf_last_error() ? (void)0 : fail(#condition, __LINE__))

static void fail(const char *condition, int line) {
    fprintf(stderr, "line %d: %s; last error: %s\n", line, condition, kerf_last_error());
    exit(1);
}

enum { BROKEN_CLAY = 1, LAYER_PROPS = 2 };

static KerfContext context;
// From 0 to 1, and carried by joint 0.
static KerfMesh cube;
static KerfHull cube_hull;
static const uint16_t indices[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                   2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
static const float TWICE_AS_HIGH[] = {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
static const KerfTransform world = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
static const float seconds = 0.1f;

static int is_near(double a, double b) { return fabs(a - b) < 1e-4; }

static double volume_of(KerfMesh mesh) {
    KerfMassInfo mass = {.struct_size = sizeof mass};
    kerf_mesh_get_mass(mesh, &mass);
    return mass.volume;
}

static double piece_volume(KerfCut cut, uint32_t piece) {
    KerfMesh mesh = {0};
    kerf_cut_get_piece_mesh(cut, piece, &mesh);
    return volume_of(mesh);
}

static KerfClothInfo info_of(KerfCloth cloth) {
    KerfClothInfo info = {.struct_size = sizeof info};
    kerf_cloth_get_info(cloth, &info);
    return info;
}

static void make_the_cube(void) {
    uint8_t vertices[8][5];
    for (int at = 0; at < 8; at++)
        memcpy(vertices[at], (uint8_t[]){at & 1, at >> 1 & 1, at >> 2, 0, 255}, 5);
    KerfVertexStream streams[] = {
        {KERF_ATTRIBUTE_POSITION, 0, {vertices, 8, 5, KERF_FORMAT_U8, 3}},
        {KERF_ATTRIBUTE_JOINTS, 0, {&vertices[0][3], 8, 5, KERF_FORMAT_U8, 1}},
        {KERF_ATTRIBUTE_WEIGHTS, 0, {&vertices[0][4], 8, 5, KERF_FORMAT_UNORM8, 1}}};
    KerfMeshDesc desc;
    kerf_mesh_desc_init(&desc, sizeof desc);
    desc.streams = streams;
    desc.stream_count = 3;
    desc.indices = (KerfStream){indices, 36, 0, KERF_FORMAT_U16, 1};
    kerf_mesh_create(context, &desc, &cube);
}

// A level square over the cube, on joint 0.
static KerfCloth new_sheet(float height) {
    KerfClothDesc desc;
    kerf_cloth_desc_init(&desc, sizeof desc);
    desc.grid = (KerfClothGrid){{0.1f, height, 0.1f}, {0.8f, 0, 0}, {0, 0, 0.8f}, 2, 2, 0};
    KerfCloth cloth = {0};
    kerf_cloth_create(context, &desc, &cloth);
    KerfClothSkinDesc skin;
    kerf_cloth_skin_desc_init(&skin, sizeof skin);
    skin.joint_count = 1;
    skin.joints = (KerfStream){(uint8_t[]){0, 0, 0, 0}, 4, 0, KERF_FORMAT_U8, 1};
    skin.weights = (KerfStream){(float[]){1, 1, 1, 1}, 4, 0, KERF_FORMAT_F32, 1};
    kerf_cloth_bind_skin(cloth, &skin);
    return cloth;
}

static double spawned_volume;
static uint64_t selected;
static uint32_t job_count;

static void spawn(KerfCut cut) { spawned_volume = piece_volume(cut, 0); }
static void select_entity(uint64_t entity) { selected = entity; }
static void jobs_wait(void *jobs) { (void)jobs; }

static void jobs_add(void *jobs, KerfTask task, void *data, uint32_t begin, uint32_t end) {
    ++*(uint32_t *)jobs;
    task(data, begin, end);
}

// docs/c-api.md
static void parallel_for(void *user, uint32_t count, uint32_t min_range, KerfTask task, void *data) {
    for (uint32_t begin = 0; begin < count; begin += min_range) {
        uint32_t end = count - begin < min_range ? count : begin + min_range;
        jobs_add(user, task, data, begin, end);
    }
    jobs_wait(user);
}

static void make_a_mesh(void) {
    struct { float position[3]; uint8_t color[4]; } vertices[8];
    const uint32_t count = 8, index_count = 36;
    memset(vertices, 0, sizeof vertices);
    for (int at = 0; at < 24; at++) vertices[at / 3].position[at % 3] = at / 3 >> at % 3 & 1;

    // docs/meshes.md
    typedef struct { float position[3]; uint8_t color[4]; } Vertex;

    KerfVertexStream streams[] = {
        {KERF_ATTRIBUTE_POSITION, 0, {vertices->position, count, sizeof(Vertex), KERF_FORMAT_F32, 3}},
        {KERF_ATTRIBUTE_COLOR, 0, {vertices->color, count, sizeof(Vertex), KERF_FORMAT_UNORM8, 4}},
    };
    KerfMeshDesc desc;
    kerf_mesh_desc_init(&desc, sizeof desc);
    desc.streams = streams;
    desc.stream_count = 2;
    desc.indices = (KerfStream){indices, index_count, 0, KERF_FORMAT_U16, 1};
    KerfMesh mesh;
    kerf_mesh_create(context, &desc, &mesh);

    CHECK(is_near(volume_of(mesh), 1));
}

static void list_sections(void) {
    const KerfMesh mesh = cube;

    // docs/c-api.md
    uint32_t count;
    kerf_mesh_get_sections(mesh, NULL, 0, 0, &count);
    KerfSection *sections = malloc(count * sizeof *sections);
    kerf_mesh_get_sections(mesh, sections, count, 0, &count);

    CHECK(count == 1 && sections->index_count == 36);
    free(sections);
}

static void split_a_hull(void) {
    const KerfMesh mesh = cube;

    // docs/hulls.md
    KerfHullDesc desc;
    kerf_hull_desc_init(&desc, sizeof desc);
    desc.mesh = mesh;
    desc.caps.max_triangles = 255;
    KerfHull hull;
    kerf_hull_create(context, &desc, &hull);

    KerfHullSplitDesc cut;
    kerf_hull_split_desc_init(&cut, sizeof cut);
    cut.plane.normal[1] = 1.0;
    KerfHull front, back;
    kerf_hull_split(&hull, 1, &cut, &front, &back, NULL);

    CHECK(front.id != 0 && back.id == 0);
    cube_hull = hull;
}

static void decompose(void) {
    const KerfMesh mesh = cube;

    // docs/hulls.md
    KerfDecomposeDesc desc;
    kerf_decompose_desc_init(&desc, sizeof desc);
    desc.max_hulls = 12;
    desc.caps.max_vertices = 64;
    KerfHull hulls[12];
    uint32_t count;
    float error;
    kerf_mesh_decompose(mesh, &desc, hulls, 12, &count, &error);

    CHECK(count == 1 && is_near(error, 0));
}

static void slice(void) {
    const KerfMesh mesh = cube;
    const KerfHull hull = cube_hull;

    // README.md
    KerfSliceDesc desc;
    kerf_slice_desc_init(&desc, sizeof desc);
    desc.plane = (KerfPlane){{0.5, 1, 0}, 0.6};
    desc.hulls = &hull;
    desc.hull_count = 1;

    KerfCut cut;
    if (kerf_mesh_slice(mesh, &desc, &cut) != KERF_STATUS_OK) puts(kerf_last_error());

    CHECK(is_near(piece_volume(cut, 1), 0.35));
}

static void take_pieces(void) {
    const KerfMesh mesh = cube;
    const KerfHull *hulls = &cube_hull;
    const uint32_t hull_count = 1;

    // docs/slicing.md
    KerfSliceDesc desc;
    kerf_slice_desc_init(&desc, sizeof desc);
    desc.plane = (KerfPlane){{0.5, 1, 0}, 0.6};
    desc.hulls = hulls;
    desc.hull_count = hull_count;
    desc.cap_material = 1;
    KerfCut cut;
    kerf_mesh_slice(mesh, &desc, &cut);

    KerfCutInfo info = {.struct_size = sizeof info};
    kerf_cut_get_info(cut, &info);
    for (uint32_t piece = 0; piece < info.piece_count; piece++) {
        KerfMesh part;
        kerf_cut_get_piece_mesh(cut, piece, &part);   // draw it, weigh it, cut it again
    }
    kerf_cut_destroy(cut);

    CHECK(info.piece_count == 2);
}

static void fracture(void) {
    const KerfMesh vase = cube;
    const float hit_in_mesh_space[] = {0.5f, 1, 0.5f};

    // docs/fracture.md
    KerfSliceDesc faces;
    kerf_slice_desc_init(&faces, sizeof faces);
    faces.cap_material = BROKEN_CLAY;

    KerfFractureDesc desc;
    kerf_fracture_desc_init(&desc, sizeof desc);
    desc.cell_count = 40;
    desc.seed = 7;
    memcpy(desc.impact, hit_in_mesh_space, sizeof desc.impact);
    desc.impact_radius = 0.2f;
    desc.slice = &faces;

    KerfCut cut;
    kerf_mesh_fracture(vase, &desc, &cut);

    double volume = 0;
    for (uint32_t piece = 0; piece < 40; piece++) volume += piece_volume(cut, piece);
    CHECK(is_near(volume, 1));
}

static void slice_in_a_pose(void) {
    const KerfMesh mesh = cube;
    const float *skinning_matrices = TWICE_AS_HIGH;
    const uint32_t joint_count = 1;
    KerfCut cut;
    KerfSliceDesc desc;
    kerf_slice_desc_init(&desc, sizeof desc);
    desc.plane = (KerfPlane){{0, 1, 0}, 1.5};

    // docs/characters.md
    KerfPoseDesc pose;
    kerf_pose_desc_init(&pose, sizeof pose);
    pose.matrices = skinning_matrices;   // each joint's place times its inverse bind matrix
    pose.joint_count = joint_count;
    desc.pose = &pose;
    kerf_mesh_slice(mesh, &desc, &cut);

    CHECK(is_near(piece_volume(cut, 0), 0.25));
}

static void swing(void) {
    const KerfMesh mesh = cube;
    const KerfTransform target_transform = world;
    const double hilt[] = {-1, 0.5, 2}, tip[] = {2, 0.5, 2};
    KerfBlade blade;
    kerf_blade_create(context, &blade);
    kerf_blade_move(blade, (double[]){-1, 0.5, -1}, (double[]){2, 0.5, -1}, NULL);
    KerfCut cut;
    KerfCutInfo info = {.struct_size = sizeof info};
    KerfSliceDesc desc;
    kerf_slice_desc_init(&desc, sizeof desc);

    // docs/characters.md
    // Each frame of a swing:
    kerf_blade_move(blade, hilt, tip, &target_transform);
    KerfBladeInfo stroke = {.struct_size = sizeof stroke};
    kerf_blade_get_info(blade, &stroke);
    if (stroke.area > 0) {
        desc.blade = blade;
        kerf_mesh_slice(mesh, &desc, &cut);
        kerf_cut_get_info(cut, &info);
        if (info.piece_count > 0) {
            spawn(cut);
            kerf_blade_reset(blade);
        }
        kerf_cut_destroy(cut);
    }

    CHECK(is_near(spawned_volume, 0.5));
}

static void pick(void) {
    const KerfMesh mesh = cube;
    const uint64_t entity_id = 7;
    const double mouse_x = 75, mouse_y = 75;
    KerfCameraDesc camera;
    kerf_camera_desc_init(&camera, sizeof camera);
    kerf_camera_set_preset(&camera, KERF_CAMERA_PRESET_OPENGL);
    camera.projection[10] = 0.05;
    camera.viewport[2] = camera.viewport[3] = 100;

    // docs/picking.md
    KerfScene scene;
    kerf_scene_create(context, &scene);

    KerfShapeDesc shape;
    kerf_shape_desc_init(&shape, sizeof shape);
    shape.kind = KERF_SHAPE_KIND_MESH;
    kerf_mesh_tree_create(mesh, &shape.mesh_tree);
    shape.transform.translation[2] = 10.0;
    KerfInstance instance;
    kerf_scene_add(scene, &shape, LAYER_PROPS, entity_id, &instance);

    KerfHit hit;
    kerf_scene_pick(scene, &camera, mouse_x, mouse_y, 0.0, NULL, &hit);
    if (hit.result == KERF_RAY_RESULT_HIT) select_entity(hit.user);

    CHECK(selected == entity_id && is_near(hit.point[2], 10));

    // A batch goes through the manual's `parallel_for`.
    static KerfRay rays[300];
    static KerfHit hits[300];
    for (int at = 0; at < 300; at++) rays[at] = (KerfRay){{0.5, 0.5, 0}, {0, 0, 1}, 99, 0};
    kerf_scene_raycast_batch(scene, rays, 300, 0, NULL, hits, 0);
    CHECK(job_count > 1 && is_near(hits[299].distance, 10));
}

static void build_a_cave(void) {
    uint8_t cells[80 * 50] = {0};
    memset(cells, 1, 80 * 20);

    // docs/caves.md
    KerfCaveDesc desc;
    kerf_cave_desc_init(&desc, sizeof desc);
    desc.samples = (KerfGrid){.data = cells, .columns = 80, .rows = 50, .format = KERF_FORMAT_U8};
    KerfCave cave;
    kerf_cave_create(context, &desc, &cave);

    KerfCaveParts parts = {.struct_size = sizeof parts};
    kerf_cave_build(cave, 0, KERF_CAVE_PART_TOP | KERF_CAVE_PART_WALLS, &parts);

    CHECK(parts.top.id != 0 && parts.walls.id != 0);
}

static void load_a_level(void) {
    // docs/levels.md
    KerfLevelFileDesc file;
    kerf_level_file_desc_init(&file, sizeof file);
    file.path = "castle.glb";
    KerfLevelDesc desc;
    kerf_level_desc_init(&desc, sizeof desc);
    desc.form = KERF_LEVEL_FORM_RIGID;
    KerfLevel level;
    kerf_level_load(context, &file, &desc, &level);

    KerfLevelColliderInfo collider = {.struct_size = sizeof collider};
    kerf_level_get_collider_info(level, 0, &collider);
    KerfMesh mesh;
    kerf_level_get_shape(level, collider.shape, &mesh, NULL);

    CHECK(is_near(volume_of(mesh), 1));
}

static void hang_a_cape(void) {
    const KerfMesh mesh = cube;
    const uint32_t collar[] = {0, 1}, collar_count = 2, field_count = 1;
    float points[8][3];
    const KerfVertexBuffer fields[] = {
        {KERF_ATTRIBUTE_POSITION, 0, {points, 8, 0, KERF_FORMAT_F32, 3}}};

    // docs/cloth.md
    KerfClothDesc desc;
    kerf_cloth_desc_init(&desc, sizeof desc);
    desc.mesh = mesh;
    KerfCloth cape;
    kerf_cloth_create(context, &desc, &cape);
    kerf_cloth_set_pinned(cape, collar, collar_count, 1);

    // Each frame:
    kerf_cloth_set_transform(cape, &world);
    kerf_cloth_step(&cape, 1, seconds);
    kerf_cloth_read_vertices(cape, fields, field_count);

    CHECK(points[1][0] == 1 && points[1][1] == 0 && points[7][1] < 0.99f);
}

static void lay_it_on_a_body(void) {
    const KerfMesh character = cube;
    const KerfCloth cape = new_sheet(1.02f);
    const float matrices[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const uint32_t joint_count = 1;

    // docs/cloth-collision.md
    KerfColliderDesc desc;
    kerf_collider_desc_init(&desc, sizeof desc);
    desc.kind = KERF_SHAPE_KIND_MESH;
    desc.mesh = character; // with joints and weights
    KerfCollider body;
    kerf_collider_create(context, &desc, &body);
    kerf_cloth_set_colliders(cape, &body, 1);

    // Each frame:
    kerf_collider_set_transform(body, &world);
    kerf_collider_set_pose(body, matrices, joint_count, 0);
    kerf_cloth_set_transform(cape, &world);
    kerf_cloth_set_pose(cape, matrices, joint_count, 0);
    kerf_cloth_step(&cape, 1, seconds);

    CHECK(info_of(cape).bounds.min[1] >= 1 && info_of(cape).bounds.max[1] < 1.02f);
}

static void remove_an_edge(void) {
    const KerfCloth cloth = new_sheet(0);
    const float whole = info_of(cloth).mass;
    const KerfRay ray = {{0.5, 1, 0.12}, {0, -1, 0}, 9, 0};

    // docs/cloth-editing.md
    KerfClothHit hit = {.struct_size = sizeof hit};
    kerf_cloth_raycast(cloth, &ray, &hit);
    if (hit.result == KERF_RAY_RESULT_HIT)
        kerf_cloth_remove(cloth, KERF_CLOTH_ELEMENT_EDGE, hit.edge, 1);

    CHECK(is_near(info_of(cloth).mass, whole / 2));
}

int main(void) {
    KerfContextDesc desc;
    kerf_context_desc_init(&desc, sizeof desc);
    desc.parallel_for = parallel_for;
    desc.user = &job_count;
    kerf_context_create(&desc, &context);
    make_the_cube();
    make_a_mesh();
    list_sections();
    split_a_hull();
    decompose();
    slice();
    take_pieces();
    fracture();
    slice_in_a_pose();
    swing();
    pick();
    build_a_cave();
    load_a_level();
    hang_a_cape();
    lay_it_on_a_body();
    remove_an_edge();
    return kerf_context_destroy(context);
}

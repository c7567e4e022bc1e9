// Small valid descriptors and objects. Each object is made in the context of the running trial.

#define MUST(call) must(call, #call)

static KerfContext context;
static KerfInstance latest_instance;
// Which of a descriptor's forms this trial takes, and how many forms its call has shown.
static uint32_t variant, variant_count;

static void must(KerfStatus status, const char *call) {
    if (status == KERF_STATUS_OK) return;
    fprintf(stderr, "%s: %s\n", call, kerf_last_error());
    exit(1);
}

static uint32_t form(uint32_t count) {
    if (count > variant_count) variant_count = count;
    return variant % count;
}

#define H 0.5f
#define CORNERS -H, -H, -H, H, -H, -H, -H, H, -H, H, H, -H, -H, -H, H, H, -H, H, -H, H, H, H, H, H
#define IDENTITY 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1

static const KerfTransform IN_PLACE = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
static const KerfPlane PLANE = {{0.2, 1, 0}, 0.1};
static const KerfRect RECT = {0, 0, 2, 2};
static const KerfRay RAY = {{0.3, 0.2, -5}, {0, 0, 1}, 100, 0};

static KerfStream corners(void) {
    return (KerfStream){INPUT("corners", float, CORNERS), 8, 0, KERF_FORMAT_F32, 3};
}

static KerfStream weights(void) {
    return (KerfStream){INPUT("weights", float, 1, 1, 1, 1, 1, 1, 1, 1), 8, 0, KERF_FORMAT_F32, 1};
}

static KerfStream joints(void) {
    const uint32_t *data = INPUT("joints", uint32_t, 0, 0, 0, 0, 1, 1, 1, 1);
    return (KerfStream){data, 8, 0, KERF_FORMAT_U32, 1};
}

static KerfGrid grid(void) {
    const float *data = INPUT("samples", float, 0, 0, 0, 0, 1, 0, 0, 0, 0);
    return (KerfGrid){data, 3, 3, 0, 0, KERF_FORMAT_F32, 0};
}

// A skinned cube with a morph target; if not whole, just two opposite faces.
static KerfMeshDesc mesh_desc(bool is_whole) {
    KerfMeshDesc desc;
    MUST(kerf_mesh_desc_init(&desc, sizeof desc));
    KerfVertexStream streams[] = {{KERF_ATTRIBUTE_POSITION, 0, corners()},
                                  {KERF_ATTRIBUTE_JOINTS, 0, joints()},
                                  {KERF_ATTRIBUTE_WEIGHTS, 0, weights()},
                                  {KERF_ATTRIBUTE_MORPH_POSITION, 0, corners()}};
    const uint32_t *indices =
        INPUT("indices", uint32_t, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2,
              7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5);
    KerfSection sections[] = {{0, 6, 0, 0, 0}, {6, is_whole ? 30 : 6, 0, 1, 0}};
    desc.streams = new_block("streams", "KerfVertexStream", 4, streams);
    desc.stream_count = 4;
    desc.indices = (KerfStream){indices, 36, 0, KERF_FORMAT_U32, 1};
    desc.sections = new_block("sections", "KerfSection", 2, sections);
    desc.section_count = 2;
    desc.section_kinds =
        INPUT("section_kinds", KerfSectionKind, KERF_SECTION_KIND_AUTO, KERF_SECTION_KIND_AUTO);
    return desc;
}

// The blocks that an object was made from are given back, so that no trial spoils them.
#define MADE(type, ...) \
    type made; \
    uint32_t held = block_count; \
    __VA_ARGS__; \
    block_count = held; \
    return made

static KerfMesh new_mesh(bool is_whole) {
    MADE(KerfMesh, KerfMeshDesc desc = mesh_desc(is_whole);
         MUST(kerf_mesh_create(context, &desc, &made)));
}

static KerfHullDesc hull_desc(uint32_t source) {
    KerfHullDesc desc;
    MUST(kerf_hull_desc_init(&desc, sizeof desc));
    KerfPlane planes[] = {{{-1, 0, 0}, 1}, {{0, -1, 0}, 1}, {{0, 0, -1}, 1}, {{1, 1, 1}, 1}};
    if (source == 0) desc.points = corners();
    if (source == 1) desc.mesh = new_mesh(true);
    if (source == 2) desc.planes = new_block("planes", "KerfPlane", desc.plane_count = 4, planes);
    return desc;
}

static KerfHull new_hull(void) {
    MADE(KerfHull, KerfHullDesc desc = hull_desc(0); MUST(kerf_hull_create(context, &desc, &made)));
}

static KerfBlade new_blade(void) {
    KerfBlade blade;
    MUST(kerf_blade_create(context, &blade));
    MUST(kerf_blade_move(blade, (double[]){-2, 0.1, -2}, (double[]){2, 0.1, -2}, NULL));
    MUST(kerf_blade_move(blade, (double[]){-2, 0.1, 2}, (double[]){2, 0.1, 2}, NULL));
    return blade;
}

static KerfPoseDesc pose_desc(void) {
    KerfPoseDesc desc;
    MUST(kerf_pose_desc_init(&desc, sizeof desc));
    desc.matrices = INPUT("matrices", float, IDENTITY, IDENTITY);
    desc.joint_count = 2;
    desc.morph_weights = INPUT("morph_weights", float, 0.5f);
    desc.morph_weight_count = 1;
    return desc;
}

static KerfSliceDesc slice_desc(uint32_t cutter, bool has_hull) {
    KerfSliceDesc desc;
    MUST(kerf_slice_desc_init(&desc, sizeof desc));
    KerfHull hull = new_hull();
    desc.plane = PLANE;
    desc.transform = new_block("transform", "KerfTransform", 1, &IN_PLACE);
    if (has_hull) desc.hulls = new_block("hulls", "KerfHull", desc.hull_count = 1, &hull);
    if (cutter == 1) {
        KerfPoseDesc pose = pose_desc();
        desc.pose = new_block("pose", "KerfPoseDesc", 1, &pose);
        desc.blade = new_blade();
    }
    return desc;
}

static KerfFractureDesc fracture_desc(uint32_t source) {
    KerfFractureDesc desc;
    MUST(kerf_fracture_desc_init(&desc, sizeof desc));
    KerfSliceDesc slice;
    MUST(kerf_slice_desc_init(&slice, sizeof slice));
    desc.slice = new_block("slice", "KerfSliceDesc", 1, &slice);
    if (source != 1) desc.cell_count = 3, desc.impact_radius = 0.4f;
    if (source == 1) desc.points = corners();
    if (source == 2) {
        desc.local = 1, desc.pattern = KERF_PATTERN_WOOD, desc.rough_depth = 0.1f;
        desc.impact[0] = H, desc.cell_count = 2;
    }
    return desc;
}

static KerfCarveDesc carve_desc(uint32_t is_round, bool has_hull) {
    KerfCarveDesc desc;
    KerfSliceDesc slice = slice_desc(0, has_hull);
    MUST(kerf_carve_desc_init(&desc, sizeof desc));
    desc.slice = new_block("slice", "KerfSliceDesc", 1, &slice);
    for (int axis = 0; axis < 3; axis++) desc.placement.translation[axis] = 0.6;
    if (is_round) desc.tool = KERF_TOOL_CONE, desc.sides = 4, desc.placement.translation[1] = 0.8;
    else desc.hull = new_hull(), desc.keep_removed = 1;
    return desc;
}

static KerfPrimitive primitive(KerfShapeKind kind) {
    return (KerfPrimitive){kind, {0, 0, 0}, {0, H, 0}, H, {H, H, H}, {0, 0, 0, 1}};
}

// One part and one collider, which is a box, a capsule or a hull. A file brings its own parts.
static KerfCompoundDesc compound_desc(uint32_t shape, bool has_parts) {
    KerfCompoundDesc desc;
    MUST(kerf_compound_desc_init(&desc, sizeof desc));
    KerfShapeKind kind = shape == 1 ? KERF_SHAPE_KIND_CAPSULE : KERF_SHAPE_KIND_BOX;
    KerfPartCollider collider = {{0}, primitive(kind), has_parts, 0, 0};
    if (shape == 2) collider.hull = new_hull();
    desc.colliders = new_block("colliders", "KerfPartCollider", desc.collider_count = 1, &collider);
    if (!has_parts) return desc;
    const KerfTransform *place = new_block("transform", "KerfTransform", 1, &IN_PLACE);
    KerfPart part = {new_mesh(true), place, INPUT("joint_map", uint32_t, 0, 1), 2, 0, 0, 0};
    desc.parts = new_block("parts", "KerfPart", desc.part_count = 1, &part);
    desc.parents = INPUT("parents", uint32_t, KERF_NO_JOINT, 0), desc.parent_count = 2;
    return desc;
}

static KerfCompound new_compound(void) {
    MADE(KerfCompound, KerfCompoundDesc desc = compound_desc(0, true);
         MUST(kerf_compound_create(context, &desc, &made)));
}

static KerfCut new_cut(void) {
    MADE(KerfCut, KerfSliceDesc slice = slice_desc(0, true); KerfFractureDesc cells = fracture_desc(0);
         MUST(form(2) ? kerf_mesh_fracture(new_mesh(true), &cells, &made)
                      : kerf_mesh_slice(new_mesh(true), &slice, &made)));
}

static KerfCut new_compound_cut(void) {
    MADE(KerfCut, KerfSliceDesc slice = slice_desc(0, false);
         MUST(kerf_compound_slice(new_compound(), &slice, &made)));
}

static KerfMemberDesc member_desc(uint32_t is_cut) {
    KerfMemberDesc desc;
    MUST(kerf_member_desc_init(&desc, sizeof desc));
    if (is_cut) desc.cut = new_compound_cut();
    else desc.compound = new_compound();
    desc.transform = new_block("transform", "KerfTransform", 1, &IN_PLACE);
    return desc;
}

// Members 1 and 2 are the halves of a cube on the ground. Two more, far above, fell in the last step.
static KerfStructure new_structure(void) {
    MADE(KerfStructure, KerfMemberDesc halves = member_desc(1); KerfShapeDesc ground;
         KerfStructureInfo info = {.struct_size = sizeof info}; uint32_t first;
         MUST(kerf_shape_desc_init(&ground, sizeof ground));
         ground.kind = KERF_SHAPE_KIND_PLANE, ground.plane.distance = -H;
         MUST(kerf_structure_create(context, NULL, &made));
         MUST(kerf_structure_add_anchor(made, &ground));
         MUST(kerf_structure_add(made, &halves, &first));
         KerfTransform above = IN_PLACE; above.translation[1] = 5, halves.transform = &above;
         MUST(kerf_structure_add(made, &halves, &first));
         MUST(kerf_structure_step(made, 0, &info)));
}

// Of member 1 of such a structure.
static KerfCut new_member_cut(void) {
    MADE(KerfCut, KerfSliceDesc slice = slice_desc(0, false); KerfCompound whole;
         KerfMemberInfo info = {.struct_size = sizeof info};
         slice.plane = (KerfPlane){{1, 0, 0}, 0.1};
         MUST(kerf_structure_get_member(new_structure(), 1, &info, &whole));
         MUST(kerf_compound_slice(whole, &slice, &made)));
}

// The blade stops halfway.
static KerfCut new_wound(void) {
    MADE(KerfCut, KerfSliceDesc slice = slice_desc(0, true); MUST(kerf_blade_create(context, &slice.blade));
         MUST(kerf_blade_move(slice.blade, (double[]){-2, 0, -2}, (double[]){2, 0, -2}, NULL));
         MUST(kerf_blade_move(slice.blade, (double[]){-2, 0, 0}, (double[]){2, 0, 0}, NULL));
         MUST(kerf_mesh_slice(new_mesh(true), &slice, &made)));
}

static KerfTerrainDesc terrain_desc(void) {
    KerfTerrainDesc desc;
    MUST(kerf_terrain_desc_init(&desc, sizeof desc));
    desc.cells_x = desc.cells_z = 2;
    desc.heights = grid();
    return desc;
}

static KerfTerrain new_terrain(void) {
    KerfTerrainDesc desc;
    KerfTerrain terrain;
    MUST(kerf_terrain_desc_init(&desc, sizeof desc));
    desc.cells_x = desc.cells_z = 4;
    MUST(kerf_terrain_create(context, &desc, &terrain));
    return terrain;
}

static KerfMeshTree new_tree(void) {
    MADE(KerfMeshTree, MUST(kerf_mesh_tree_create(new_mesh(true), &made)));
}

static KerfShapeDesc shape_desc(KerfShapeKind kind) {
    KerfShapeDesc desc;
    MUST(kerf_shape_desc_init(&desc, sizeof desc));
    desc.kind = kind;
    if (kind == KERF_SHAPE_KIND_HULL) desc.hull = new_hull();
    if (kind == KERF_SHAPE_KIND_MESH) desc.mesh_tree = new_tree();
    if (kind == KERF_SHAPE_KIND_TERRAIN) desc.terrain = new_terrain();
    return desc;
}

static KerfScene new_scene(void) {
    MADE(KerfScene, KerfShapeDesc ball = shape_desc(KERF_SHAPE_KIND_SPHERE);
         MUST(kerf_scene_create(context, &made));
         MUST(kerf_scene_add(made, &ball, 1, 0, &latest_instance)));
}

static KerfColliderDesc collider_desc(KerfShapeKind kind) {
    KerfColliderDesc desc;
    MUST(kerf_collider_desc_init(&desc, sizeof desc));
    desc.kind = kind;
    if (kind == KERF_SHAPE_KIND_HULL) desc.hull = new_hull();
    if (kind == KERF_SHAPE_KIND_MESH) desc.mesh = new_mesh(true);
    if (kind == KERF_SHAPE_KIND_TERRAIN) desc.terrain = new_terrain();
    return desc;
}

static KerfCollider new_collider(void) {
    MADE(KerfCollider, KerfColliderDesc desc = collider_desc(KERF_SHAPE_KIND_MESH);
         MUST(kerf_collider_create(context, &desc, &made)));
}

static KerfClothDesc cloth_desc(uint32_t source) {
    KerfClothDesc desc;
    KerfClothMaterial material;
    KerfClothSettings settings;
    MUST(kerf_cloth_desc_init(&desc, sizeof desc));
    MUST(kerf_cloth_material_init(&material, sizeof material));
    MUST(kerf_cloth_settings_init(&settings, sizeof settings));
    desc.material = new_block("material", "KerfClothMaterial", 1, &material);
    desc.settings = new_block("settings", "KerfClothSettings", 1, &settings);
    if (source == 0) desc.mesh = new_mesh(false);
    if (source == 1) desc.grid = (KerfClothGrid){{0, 0, 0}, {1, 0, 0}, {0, -1, 0}, 3, 3, 0};
    return desc;
}

static KerfClothSkinDesc skin_desc(void) {
    KerfClothSkinDesc desc;
    MUST(kerf_cloth_skin_desc_init(&desc, sizeof desc));
    desc.joint_count = 2;
    desc.joints = joints();
    desc.weights = weights();
    return desc;
}

// Two loose squares on a skeleton.
static KerfCloth new_cloth(void) {
    MADE(KerfCloth, KerfClothDesc desc = cloth_desc(0); KerfClothSkinDesc skin = skin_desc();
         MUST(kerf_cloth_create(context, &desc, &made)); MUST(kerf_cloth_bind_skin(made, &skin)));
}

// It lies on a moving mesh, collides with itself, and tears in its first step.
static KerfCloth new_busy_cloth(void) {
    KerfClothDesc desc;
    KerfClothSettings settings;
    KerfCloth cloth;
    MUST(kerf_cloth_desc_init(&desc, sizeof desc));
    MUST(kerf_cloth_settings_init(&settings, sizeof settings));
    settings.self_collision = 1, settings.tear_strain = 0;
    desc.settings = &settings;
    desc.grid = (KerfClothGrid){{0, 0.51f, 0}, {1, 0, 0}, {0, 0, 1}, 5, 5, 0};
    MUST(kerf_cloth_create(context, &desc, &cloth));
    KerfCollider collider = new_collider();
    MUST(kerf_collider_set_pose(collider, (float[]){IDENTITY, IDENTITY}, 2, 0));
    MUST(kerf_cloth_set_colliders(cloth, &collider, 1));
    MUST(kerf_cloth_set_pinned(cloth, (uint32_t[]){0, 4}, 2, 1));
    return cloth;
}

static KerfCloth new_stepped_cloth(void) {
    KerfCloth cloth = new_busy_cloth();
    MUST(kerf_cloth_step(&cloth, 1, 0.02f));
    return cloth;
}

static KerfClothDetail new_detail(void) {
    MADE(KerfClothDetail, MUST(kerf_cloth_detail_create(new_cloth(), new_mesh(false), &made)));
}

// Two faces of the cube on the whole one: with all that a host can give, or on its mesh.
static KerfDressDesc dress_desc(uint32_t is_bare) {
    KerfDressDesc desc;
    KerfClothDesc cloth = cloth_desc(0);
    MUST(kerf_dress_desc_init(&desc, sizeof desc));
    desc.garment = cloth.mesh, desc.body = new_mesh(true);
    desc.material = cloth.material, desc.settings = cloth.settings;
    if (is_bare) return desc.collision = KERF_BODY_COLLISION_MESH, desc;
    KerfBoneCapsule capsule = {0, {0, -0.2f, 0}, {0, 0.2f, 0}, 0.3f, 0.2f};
    desc.capsules = new_block("capsules", "KerfBoneCapsule", desc.capsule_count = 1, &capsule);
    desc.proxy = cloth.mesh, desc.max_distances = weights(), desc.backstops = weights();
    return desc;
}

static KerfChainsDesc chains_desc(void) {
    KerfChainsDesc desc;
    KerfChainJoint all[] = {{0, 1, {0, 0, 0}}, {1, 0, {1, 0, 0}}};
    MUST(kerf_chains_desc_init(&desc, sizeof desc));
    desc.joints = new_block("joints", "KerfChainJoint", desc.joint_count = 2, all);
    return desc;
}

static KerfCloth new_chains(void) {
    MADE(KerfCloth, KerfChainsDesc desc = chains_desc();
         MUST(kerf_cloth_create_chains(context, &desc, &made)));
}

static KerfClothSewDesc sew_desc(uint32_t seam) {
    KerfClothSewDesc desc;
    MUST(kerf_cloth_sew_desc_init(&desc, sizeof desc));
    if (seam == 0) desc.pairs = INPUT("pairs", uint32_t, 0, 4), desc.pair_count = 1;
    if (seam == 1) desc.max_gap = 2;
    if (seam == 2) {
        desc.first_border = INPUT("first_border", uint32_t, 0, 1);
        desc.second_border = INPUT("second_border", uint32_t, 4, 5);
        desc.first_border_count = desc.second_border_count = 2;
    }
    return desc;
}

static KerfOutlines new_outlines(void) {
    MADE(KerfOutlines, MUST(kerf_outlines_create(new_mesh(false), &made)));
}

static KerfCaveDesc cave_desc(KerfMapKind kind) {
    KerfCaveDesc desc;
    MUST(kerf_cave_desc_init(&desc, sizeof desc));
    desc.kind = kind;
    desc.samples = grid();
    return desc;
}

static KerfCave new_cave(void) {
    MADE(KerfCave, KerfCaveDesc desc = cave_desc(KERF_MAP_KIND_VALUES);
         MUST(kerf_cave_create(context, &desc, &made)));
}

static KerfLevelFileDesc file_desc(void) {
    static const char TRIANGLE[] =
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"name\":\"Gate\",\"mesh\":0}],\"materials\":[{\"name\":\"Oak\"}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"
        "\"uri\":\"data:application/octet-stream;base64,"
        "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";
    KerfLevelFileDesc desc;
    MUST(kerf_level_file_desc_init(&desc, sizeof desc));
    desc.size = sizeof TRIANGLE - 1;
    desc.data = new_block("data", "char", (uint32_t)desc.size, TRIANGLE);
    return desc;
}

static KerfLevel new_level(void) {
    MADE(KerfLevel, KerfLevelFileDesc file = file_desc();
         MUST(kerf_level_load(context, &file, NULL, &made)));
}

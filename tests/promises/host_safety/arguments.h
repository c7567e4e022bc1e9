// Valid arguments for any export, chosen by the types and names of its parameters. An export that
// these do not serve fails the test until they do.

enum { CAPACITY = 64, LINE_CAPACITY = 256, STATE_BYTES = 1 << 14 };

static const Type *export_under_test;

static bool is_calling(const char *name) { return is(export_under_test->name, name); }

static bool has_parameter(const char *name) {
    for (uint32_t at = 0; at < export_under_test->member_count; at++)
        if (is(export_under_test->members[at].name, name)) return true;
    return false;
}

static KerfBuffer buffer_for(const char *name) {
    bool is_numbers = is(name, "indices") || is(name, "ids") || is(name, "roles") ||
                      is_calling("kerf_cloth_detail_read_origins") ||
                      (is(name, "vertices") && is_calling("kerf_outlines_read_points"));
    bool is_samples = is(name, "heights") || is(name, "samples") || is(name, "cells");
    uint32_t components = is_numbers || is_samples ? 1 : is_calling("kerf_mesh_find_holds") ? 2 : 3;
    void *data = new_block(name, is_numbers ? "uint32_t" : "float", CAPACITY * components, NULL);
    return (KerfBuffer){data, CAPACITY, 0, is_numbers ? KERF_FORMAT_U32 : KERF_FORMAT_F32,
                        components};
}

static void *allocate(void *user, size_t size, size_t alignment) {
    return (void)user, aligned_alloc(alignment, size);
}

static void release(void *user, void *block, size_t size, size_t alignment) {
    (void)user, (void)size, (void)alignment, free(block);
}

#define GIVE(type, ...) \
    if (is(type_name, #type)) { \
        type value = __VA_ARGS__; \
        memcpy(place, &value, sizeof value); \
        return; \
    }
#define GIVE_DEFAULT(type, init, ...) \
    if (is(type_name, #type)) { \
        type *desc = place; \
        MUST(init(desc, sizeof *desc)); \
        __VA_ARGS__; \
        return; \
    }

// Writes the `index`th valid value of a type. What is not listed stays zero.
static void fill(const char *type_name, const char *name, uint32_t index, void *place) {
    GIVE(KerfContext, context)
    GIVE(KerfMesh, new_mesh(!is(name, "garment")))
    GIVE(KerfHull, new_hull())
    GIVE(KerfBlade, new_blade())
    GIVE(KerfStructure, new_structure())
    GIVE(KerfCut, is_calling("kerf_cut_get_piece_compound")  ? new_compound_cut()
                  : has_parameter("structure")               ? new_member_cut()
                  : strstr(export_under_test->name, "wound") ? new_wound()
                                                             : new_cut())
    GIVE(KerfCompound, new_compound())
    GIVE(KerfTerrain, new_terrain())
    GIVE(KerfMeshTree, new_tree())
    GIVE(KerfScene, new_scene())
    GIVE(KerfInstance, latest_instance)
    GIVE(KerfCloth, is_calling("kerf_cloth_get_chain_poses") ? new_chains()
                    : has_parameter("lines")             ? new_stepped_cloth()
                                                         : new_cloth())
    GIVE(KerfClothDetail, new_detail())
    GIVE(KerfCollider, new_collider())
    GIVE(KerfOutlines, new_outlines())
    GIVE(KerfCave, new_cave())
    GIVE(KerfLevel, new_level())

    GIVE(KerfMeshDesc, mesh_desc(true))
    GIVE(KerfPoseDesc, pose_desc())
    GIVE(KerfHullDesc, hull_desc(form(3)))
    GIVE(KerfSliceDesc, slice_desc(form(2), !has_parameter("compound")))
    GIVE(KerfCompoundDesc, compound_desc(form(3), !has_parameter("file")))
    GIVE(KerfFractureDesc, fracture_desc(has_parameter("structure") ? 0 : form(3)))
    GIVE(KerfCarveDesc, carve_desc(form(2), !has_parameter("compound")))
    GIVE(KerfMemberDesc, member_desc(form(2)))
    GIVE(KerfTerrainDesc, terrain_desc())
    GIVE(KerfShapeDesc, shape_desc(is(name, "volume") ? form(3) : form(7)))
    GIVE(KerfColliderDesc, collider_desc(form(7)))
    GIVE(KerfClothDesc, cloth_desc(form(2)))
    GIVE(KerfClothSkinDesc, skin_desc())
    GIVE(KerfDressDesc, dress_desc(form(2)))
    GIVE(KerfChainsDesc, chains_desc())
    GIVE(KerfClothSewDesc, sew_desc(form(3)))
    GIVE(KerfCaveDesc, cave_desc(form(2)))
    GIVE(KerfLevelFileDesc, file_desc())
    GIVE_DEFAULT(KerfContextDesc, kerf_context_desc_init, )
    GIVE_DEFAULT(KerfStructureDesc, kerf_structure_desc_init, )
    GIVE_DEFAULT(KerfDecomposeDesc, kerf_decompose_desc_init, desc->max_hulls = 2)
    GIVE_DEFAULT(KerfClothMaterial, kerf_cloth_material_init, )
    GIVE_DEFAULT(KerfClothSettings, kerf_cloth_settings_init, )
    GIVE_DEFAULT(KerfLevelDesc, kerf_level_desc_init, desc->weld = desc->convex = form(2))
    GIVE_DEFAULT(KerfCameraDesc, kerf_camera_desc_init, desc->viewport[2] = desc->viewport[3] = 1)
    GIVE_DEFAULT(KerfMapGeneratorDesc, kerf_map_generator_desc_init, desc->columns = desc->rows = 8)
    GIVE_DEFAULT(KerfQueryDesc, kerf_query_desc_init, desc->ignore_count = 1,
                 desc->ignore = new_block("ignore", "uint64_t", 1, &(uint64_t){0}))
    GIVE_DEFAULT(KerfHullSplitDesc, kerf_hull_split_desc_init, desc->plane = PLANE,
                 desc->transform = new_block("transform", "KerfTransform", 1, &IN_PLACE))

    GIVE_DEFAULT(KerfRigidBodyDesc, kerf_rigid_body_desc_init, KerfPoseDesc pose = pose_desc();
                 desc->pose = new_block("pose", "KerfPoseDesc", 1, &pose);
                 desc->transform = new_block("transform", "KerfTransform", 1, &IN_PLACE))

    GIVE(KerfPrimitive, primitive(KERF_SHAPE_KIND_BOX + form(2)))
    GIVE(KerfMassInfo, {sizeof(KerfMassInfo), 0, 1, 6, {0, 1, 0}, {2, 1, 0, 1, 2, 0, 0, 0, 2}})
    GIVE(KerfTransform, IN_PLACE)
    GIVE(KerfRay, RAY)
    GIVE(KerfRect, RECT)
    GIVE(KerfGrid, grid())
    GIVE(KerfStream, is(name, "values") ? weights() : corners())
    GIVE(KerfBuffer, buffer_for(name))
    GIVE(KerfVertexBuffer, {KERF_ATTRIBUTE_POSITION, 0, buffer_for(name)})
    GIVE(KerfClothMove, {index, {0, 1, 0}})
    GIVE(KerfLevelNode, {IN_PLACE, new_mesh(true), index ? 0 : KERF_NO_NODE, 0, "Crate"})
    GIVE(KerfCavePart, 31)
    GIVE(KerfDebugKinds, KERF_DEBUG_KINDS_ALL)
    GIVE(KerfZoneBegin, begin_zone)
    GIVE(KerfZoneEnd, end_zone)
    GIVE(KerfAllocate, allocate)
    GIVE(KerfFree, release)
    GIVE(float, is(name, "matrices") ? (float)(index % 16 % 5 == 0) : 0.02f)
    GIVE(double, is(name, "corners") ? index / 2 : is(name, "tip") ? 1 : 0.25)
    // Two particles that share a diagonal.
    GIVE(uint32_t, 3 * index)
}

static uint32_t input_length(const Member *parameter) {
    if (is(parameter->name, "matrices")) return 32;
    if (is(parameter->name, "corners")) return 4;
    if (is_calling("kerf_terrain_sample_heights")) return 6;
    if (is(parameter->type, "double") || is(parameter->type, "float")) return 3;
    bool is_list = ends_with(parameter->name, "s") || is(parameter->name, "path");
    return is_list && has_parameter("count") ? 2 : 1;
}

static void *new_input(const Member *parameter) {
    if (is(parameter->name, "state")) {
        static uint32_t state[STATE_BYTES / 4];
        uint64_t size;
        MUST(kerf_cloth_save(new_cloth(), state, sizeof state, &size));
        return new_block("state", "void", (uint32_t)size, state);
    }
    if (is_calling("kerf_structure_restore")) {
        static uint32_t bytes[STATE_BYTES / 4];
        uint64_t size;
        MUST(kerf_structure_save(new_structure(), bytes, sizeof bytes, &size));
        return new_block("data", "void", (uint32_t)size, bytes);
    }
    if (is_calling("kerf_compound_restore") || is_calling("kerf_cloth_restore_dressed")) {
        static uint32_t bytes[STATE_BYTES / 4];
        uint64_t size;
        MUST(has_parameter("compound")
                 ? kerf_compound_save(new_compound(), bytes, sizeof bytes, &size)
                 : kerf_cloth_save_dressed(new_detail(), bytes, sizeof bytes, &size));
        return new_block("data", "void", (uint32_t)size, bytes);
    }
    uint32_t count = input_length(parameter), number = block_count;
    unsigned char *data = new_block(parameter->name, parameter->type, count, NULL);
    blocks[number].is_input = true;
    for (uint32_t index = 0; index < count; index++)
        fill(parameter->type, parameter->name, index, data + index * blocks[number].type->size);
    return data;
}

static void *new_output(const Member *parameter, const Member *next) {
    const Type *type = type_named(parameter->type);
    uint32_t count = next && is(next->name, "capacity") ? CAPACITY : 1;
    if (is(parameter->name, "state") || is(parameter->name, "data")) count = STATE_BYTES;
    if (is(parameter->name, "lines")) count = LINE_CAPACITY;
    if (is(parameter->name, "moments") || is(parameter->name, "rotation")) count = 4;
    // Its capacity is in points, and its room in floats.
    if (is_calling("kerf_primitive_get_points") && count == CAPACITY) count = 3 * 2 * CAPACITY;
    if (count == 1 && has_parameter("count") && !has_parameter("capacity")) count = 2;
    uint32_t *data = new_block(parameter->name, parameter->type, count, NULL);
    if (is_versioned(type)) *data = (uint32_t)type->size;
    if (is_calling("kerf_camera_set_preset")) fill(parameter->type, parameter->name, 0, data);
    return data;
}

// `before` is the block of the latest pointer.
static uint64_t new_integer(const char *name, const Block *before) {
    if (is(name, "count")) return 2;
    if (is(name, "member")) return 1;
    if (is(name, "iterations")) return KERF_STRUCTURE_ITERATIONS;
    if (is(name, "particle_count")) return 8;
    if (is(name, "buffer_count") || is(name, "section_count") || is(name, "layers")) return 1;
    if (is(name, "capacity") && is_calling("kerf_primitive_get_points")) return before->count / 3;
    if (is(name, "capacity") && is(before->name, "matrices")) return before->count / 16;
    if (is(name, "capacity")) return before->count;
    return is(name, "size") ? block_size(before) : 0;
}

// The first block holds the arguments.
static void *new_arguments(const Type *export) {
    export_under_test = export;
    block_count = 0;
    unsigned char *arguments = new_block("", export->name, 1, NULL);
    blocks[0].is_input = true;
    const Block *before = blocks;
    for (uint32_t at = 0; at < export->member_count; at++) {
        const Member *it = &export->members[at];
        const Member *next = at + 1 < export->member_count ? it + 1 : NULL;
        const Type *type = type_named(it->type);
        if (it->is_pointer) {
            before = &blocks[block_count];
            void *data = it->is_const ? new_input(it) : new_output(it, next);
            memcpy(arguments + it->offset, &data, sizeof data);
        } else if (type->kind == INTEGER) {
            uint64_t value = new_integer(it->name, before);
            memcpy(arguments + it->offset, &value, type->size);
        } else {
            fill(it->type, it->name, 0, arguments + it->offset);
        }
    }
    return arguments;
}

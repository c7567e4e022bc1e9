// Beheads a character of three meshes, and makes a rigid body of each piece.
#include "kerf.h"
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) ((call) == KERF_STATUS_OK ? 0 : (puts(kerf_last_error()), exit(1), 0))
enum { SPINE, HEAD };

static KerfMesh box(KerfContext context, float half, float low, float high) {
    static const uint16_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    float at[8][3];
    for (int i = 0; i < 8; i++)
        at[i][0] = i & 1 ? half : -half, at[i][1] = i & 2 ? high : low, at[i][2] = i & 4 ? half : -half;
    KerfVertexStream positions = {KERF_ATTRIBUTE_POSITION, 0, {at, 8, 0, KERF_FORMAT_F32, 3}};
    KerfMeshDesc desc;
    KerfMesh mesh;
    CHECK(kerf_mesh_desc_init(&desc, sizeof desc));
    desc.streams = &positions, desc.stream_count = 1;
    desc.indices = (KerfStream){indices, 36, 0, KERF_FORMAT_U16, 1};
    return CHECK(kerf_mesh_create(context, &desc, &mesh)), mesh;
}

int main(void) {
    KerfContext context;
    CHECK(kerf_context_create(NULL, &context));
    KerfPart parts[] = {{.mesh = box(context, 0.2f, 0, 1.4f), .is_attached = 1, .joint = SPINE},
                        {.mesh = box(context, 0.1f, 1.35f, 1.7f), .is_attached = 1, .joint = HEAD},
                        {.mesh = box(context, 0.13f, 1.6f, 1.75f), .is_attached = 1, .joint = HEAD}};
    KerfCompoundDesc desc;
    KerfCompound knight, piece;
    CHECK(kerf_compound_desc_init(&desc, sizeof desc));
    desc.parts = parts, desc.part_count = 3, desc.mass = 80;
    desc.parents = (uint32_t[]){KERF_NO_JOINT, SPINE}, desc.parent_count = 2;
    CHECK(kerf_compound_create(context, &desc, &knight));

    KerfSliceDesc swing;
    KerfCut cut;
    KerfCutInfo result = {.struct_size = sizeof result};
    CHECK(kerf_slice_desc_init(&swing, sizeof swing));
    CHECK(kerf_blade_create(context, &swing.blade));
    for (double x = -0.5; x <= 0.5; x++)
        CHECK(kerf_blade_move(swing.blade, (double[]){x, 1.45, 0.5}, (double[]){x, 1.45, -0.5}, NULL));
    CHECK(kerf_compound_slice(knight, &swing, &cut));
    CHECK(kerf_cut_get_info(cut, &result));
    for (uint32_t i = 0; i < result.piece_count; i++) {
        KerfCompoundInfo info = {.struct_size = sizeof info};
        KerfRigidBodyInfo body = {.struct_size = sizeof body};
        CHECK(kerf_cut_get_piece_compound(cut, i, &piece));
        CHECK(kerf_compound_get_info(piece, &info));
        CHECK(kerf_compound_get_rigid_body(piece, NULL, &body));
        printf("%s: %.1f kg at %.2f m, moments %.2f %.2f %.2f\n", info.root_joint == HEAD ? "head" : "body",
               body.mass, body.center[1], body.principal_moments[0], body.principal_moments[1], body.principal_moments[2]);
    }
    CHECK(kerf_context_destroy(context));
    return result.piece_count != 2;
}

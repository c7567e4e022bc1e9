// Cuts a crate and its collider in two, reads the pieces as a game would, and frees everything.

#include "kerf.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Vertex {
    float position[3];
    float uv[2];
} Vertex;

static const Vertex CRATE[8] = {
    {{0, 0, 0}, {0, 0}}, {{1, 0, 0}, {1, 0}}, {{0, 1, 0}, {0, 1}}, {{1, 1, 0}, {1, 1}},
    {{0, 0, 1}, {1, 0}}, {{1, 0, 1}, {0, 0}}, {{0, 1, 1}, {1, 1}}, {{1, 1, 1}, {0, 1}},
};
static const uint16_t CRATE_INDICES[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                           2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

static void check(KerfStatus status) {
    if (status != KERF_STATUS_OK) {
        fprintf(stderr, "kerf: %s\n", kerf_last_error());
        exit(1);
    }
}

static void expect(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "expected %s\n", what);
        exit(1);
    }
}

static int is_near(double a, double b) { return a - b < 1e-6 && b - a < 1e-6; }

// Copies a piece into the game's own vertex and index buffers.
static void upload(KerfMesh mesh) {
    KerfMeshInfo info = {.struct_size = sizeof info};
    check(kerf_mesh_get_info(mesh, &info));
    uint32_t count = info.vertex_count, stride = sizeof(Vertex);
    Vertex *vertices = malloc(count * sizeof *vertices);
    uint16_t *indices = malloc(info.index_count * sizeof *indices);
    expect(vertices && indices, "memory");

    KerfVertexBuffer buffers[2] = {
        {KERF_ATTRIBUTE_POSITION, 0, {vertices->position, count, stride, KERF_FORMAT_F32, 3}},
        {KERF_ATTRIBUTE_UV, 0, {vertices->uv, count, stride, KERF_FORMAT_F32, 2}},
    };
    KerfBuffer index_buffer = {indices, info.index_count, 0, KERF_FORMAT_U16, 1};
    check(kerf_mesh_read_vertices(mesh, buffers, 2));
    check(kerf_mesh_read_indices(mesh, &index_buffer));
    for (uint32_t i = 0; i < info.index_count; i++) {
        expect(indices[i] < count && vertices[indices[i]].position[1] <= 1, "a point of the crate");
    }
    expect(info.section_count == 2, "the crate's section and a cap's");
    printf("%u vertices, %u triangles, ", (unsigned)count, (unsigned)info.index_count / 3);
    free(vertices);
    free(indices);
}

// Takes one piece's mesh and collider, and gives its volume.
static double spawn(KerfCut cut, uint32_t piece) {
    KerfMesh mesh;
    KerfHull hull;
    uint32_t hull_count;
    check(kerf_cut_get_piece_mesh(cut, piece, &mesh));
    check(kerf_cut_get_piece_hulls(cut, piece, &hull, 1, &hull_count));
    upload(mesh);

    KerfMassInfo mass = {.struct_size = sizeof mass}, hull_mass = mass;
    check(kerf_mesh_get_mass(mesh, &mass));
    check(kerf_hull_get_mass(hull, &hull_mass));
    printf("volume %.3f\n", mass.volume);
    expect(is_near(mass.volume, hull_mass.volume), "a collider as large as its piece");

    check(kerf_mesh_destroy(mesh));
    check(kerf_hull_destroy(hull));
    return mass.volume;
}

int main(void) {
    KerfContext context;
    check(kerf_context_create(NULL, &context));

    KerfVertexStream streams[2] = {
        {KERF_ATTRIBUTE_POSITION, 0, {CRATE->position, 8, sizeof(Vertex), KERF_FORMAT_F32, 3}},
        {KERF_ATTRIBUTE_UV, 0, {CRATE->uv, 8, sizeof(Vertex), KERF_FORMAT_F32, 2}},
    };
    KerfMeshDesc mesh_desc;
    check(kerf_mesh_desc_init(&mesh_desc, sizeof mesh_desc));
    mesh_desc.streams = streams;
    mesh_desc.stream_count = 2;
    mesh_desc.indices = (KerfStream){CRATE_INDICES, 36, 0, KERF_FORMAT_U16, 1};
    KerfMesh mesh;
    check(kerf_mesh_create(context, &mesh_desc, &mesh));

    KerfHullDesc hull_desc;
    check(kerf_hull_desc_init(&hull_desc, sizeof hull_desc));
    hull_desc.points = streams[0].stream;
    KerfHull hull;
    check(kerf_hull_create(context, &hull_desc, &hull));

    KerfSliceDesc slice;
    check(kerf_slice_desc_init(&slice, sizeof slice));
    slice.plane = (KerfPlane){{0.5, 1, 0}, 0.6};
    slice.hulls = &hull;
    slice.hull_count = 1;
    slice.cap_material = 1;
    KerfCut cut;
    check(kerf_mesh_slice(mesh, &slice, &cut));

    KerfCutInfo info = {.struct_size = sizeof info};
    check(kerf_cut_get_info(cut, &info));
    expect(info.side == KERF_SIDE_BOTH && info.piece_count == 2, "two pieces");
    expect(is_near(spawn(cut, 0), 0.65), "0.65 of the crate above the plane");
    expect(is_near(spawn(cut, 1), 0.35), "0.35 of the crate below the plane");

    check(kerf_cut_destroy(cut));
    check(kerf_hull_destroy(hull));
    check(kerf_mesh_destroy(mesh));
    KerfContextInfo left = {.struct_size = sizeof left};
    check(kerf_context_get_info(context, &left));
    expect(left.live_objects == 0, "no object left");
    check(kerf_context_destroy(context));
    return 0;
}

// One cut, written against kerf.h and against kerf.hpp. Each takes both pieces with their
// colliders, frees everything, and gives the count of their indices and hulls, or zero on failure.

#include "kerf.hpp"

extern "C" uint32_t cut_in_c(KerfMesh mesh, const KerfHull *hulls, uint32_t hull_count,
                             const KerfPlane *plane) {
    KerfSliceDesc desc;
    kerf_slice_desc_init(&desc, sizeof desc);
    desc.plane = *plane;
    desc.hulls = hulls;
    desc.hull_count = hull_count;
    KerfCut cut;
    KerfCutInfo info{};
    info.struct_size = sizeof info;
    if (kerf_mesh_slice(mesh, &desc, &cut) || kerf_cut_get_info(cut, &info)) return 0;

    uint32_t total = 0;
    for (uint32_t index = 0; index < info.piece_count; ++index) {
        KerfMesh piece;
        KerfMeshInfo counts{};
        counts.struct_size = sizeof counts;
        if (kerf_cut_get_piece_mesh(cut, index, &piece) || kerf_mesh_get_info(piece, &counts))
            return 0;
        KerfHull colliders[4];
        uint32_t count = 0;
        if (hull_count && kerf_cut_get_piece_hulls(cut, index, colliders, 4, &count)) return 0;
        total += counts.index_count + count;
        while (count > 0) kerf_hull_destroy(colliders[--count]);
        kerf_mesh_destroy(piece);
    }
    kerf_cut_destroy(cut);
    return total;
}

static uint32_t cut(const kerf::Mesh &mesh, kerf::Handles<KerfHull> hulls, const KerfPlane &plane) {
    kerf::SliceDesc desc(plane);
    desc.set_hulls(hulls);
    const auto result = mesh.slice(desc);
    uint32_t total = 0;
    for (const kerf::Piece &piece : *result->pieces()) {
        total += piece.mesh.info()->index_count + static_cast<uint32_t>(piece.hulls.size());
    }
    return total;
}

extern "C" uint32_t cut_in_cpp(KerfMesh mesh, const KerfHull *hulls, uint32_t hull_count,
                               const KerfPlane *plane) {
    kerf::Mesh borrowed(mesh);
    const uint32_t total = cut(borrowed, {hulls, hull_count}, *plane);
    (void)borrowed.release();
    return total;
}

// Cuts a crate and its collider in two, and reads the pieces into the game's own vertices.

#include "kerf.hpp"

#include <cmath>
#include <cstdio>

struct Vertex {
    float position[3];
    float uv[2];
};

const Vertex crate[] = {
    {{0, 0, 0}, {0, 0}}, {{1, 0, 0}, {1, 0}}, {{0, 1, 0}, {0, 1}}, {{1, 1, 0}, {1, 1}},
    {{0, 0, 1}, {1, 0}}, {{1, 0, 1}, {0, 0}}, {{0, 1, 1}, {1, 1}}, {{1, 1, 1}, {0, 1}},
};
const uint16_t crate_indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                  2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

// Gives the volume of the pieces together.
kerf::Result<double> cut_the_crate() {
    const auto layout = kerf::VertexLayout<Vertex>()
                            .add(KERF_ATTRIBUTE_POSITION, &Vertex::position)
                            .add(KERF_ATTRIBUTE_UV, &Vertex::uv);
    const auto context = kerf::Context::create();
    if (!context) return context.error();
    const auto mesh = kerf::Mesh::create(*context, layout, crate, crate_indices);
    if (!mesh) return mesh.error();
    const auto hull = kerf::Hull::around(*context, *mesh);
    if (!hull) return hull.error();

    const KerfHull colliders[] = {*hull};
    kerf::SliceDesc desc(kerf::plane_through({0.5, 0.35, 0.5}, {0.5, 1, 0}));
    desc.set_hulls(colliders);
    desc.cap_material = 1;
    const auto cut = mesh->slice(desc);
    if (!cut) return cut.error();

    double total = 0;
    for (const kerf::Piece &piece : *cut->pieces()) {
        const std::vector<Vertex> vertices = *piece.mesh.vertices(layout);
        const std::vector<uint16_t> indices = *piece.mesh.indices<uint16_t>();
        const double volume = piece.mesh.mass()->volume;
        std::printf("%zu vertices, %zu triangles, %zu collider, volume %.3f\n", vertices.size(),
                    indices.size() / 3, piece.hulls.size(), volume);
        total += volume;
    }
    return total;
}

int main() {
    const auto volume = cut_the_crate();
    if (!volume) std::fprintf(stderr, "kerf: %s\n", volume.message());
    return std::abs(*volume - 1) < 1e-6 ? 0 : 1;
}

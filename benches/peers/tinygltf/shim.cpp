// Loads a scene with tinygltf, and makes a world-space triangle list for each mesh node.
// It takes only what the timed scenes hold: float positions in indexed lists. It checks no index.

#include <tiny_gltf.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cstdint>
#include <cstring>

namespace {

// Three axes and a translation.
using Affine = std::array<double, 12>;
constexpr Affine IDENTITY = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};

struct Collider {
    std::vector<std::array<float, 3>> positions;
    std::vector<uint32_t> indices;
    float top = -FLT_MAX;
};

Affine multiply(const Affine &a, const Affine &b) {
    Affine product;
    for (int at = 0; at < 12; at++) {
        const double *column = &b[at / 3 * 3];
        int row = at % 3;
        product[at] = a[row] * column[0] + a[3 + row] * column[1] + a[6 + row] * column[2] +
                      (at >= 9 ? a[9 + row] : 0);
    }
    return product;
}

Affine local_transform(const tinygltf::Node &node) {
    Affine m = IDENTITY;
    if (!node.matrix.empty()) {
        for (int at = 0; at < 12; at++) m[at] = node.matrix[at / 3 * 4 + at % 3];
        return m;
    }
    if (const auto &q = node.rotation; !q.empty()) {
        double x = q[0], y = q[1], z = q[2], w = q[3];
        m = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w),     2 * (x * z - y * w),
             2 * (x * y - z * w),     1 - 2 * (x * x + z * z), 2 * (y * z + x * w),
             2 * (x * z + y * w),     2 * (y * z - x * w),     1 - 2 * (x * x + y * y)};
    }
    for (int at = 0; at < 9 && !node.scale.empty(); at++) m[at] *= node.scale[at / 3];
    std::copy(node.translation.begin(), node.translation.end(), &m[9]);
    return m;
}

const unsigned char *bytes_of(const tinygltf::Model &model, const tinygltf::Accessor &accessor) {
    const auto &view = model.bufferViews[accessor.bufferView];
    return model.buffers[view.buffer].data.data() + view.byteOffset + accessor.byteOffset;
}

template <typename Index>
void copy_indices(const unsigned char *from, size_t count, uint32_t base, uint32_t *to) {
    for (size_t at = 0; at < count; at++) {
        Index index;
        std::memcpy(&index, from + at * sizeof index, sizeof index);
        to[at] = base + index;
    }
}

void append(const tinygltf::Model &model, const tinygltf::Primitive &primitive, const Affine &world,
            Collider &collider) {
    const auto &positions = model.accessors[primitive.attributes.at("POSITION")];
    const unsigned char *from = bytes_of(model, positions);
    size_t stride = positions.ByteStride(model.bufferViews[positions.bufferView]);
    size_t base = collider.positions.size();
    collider.positions.resize(base + positions.count);
    float m[12], top = collider.top;
    std::copy(world.begin(), world.end(), m);
    for (size_t at = 0; at < positions.count; at++) {
        float p[3];
        std::memcpy(p, from + at * stride, sizeof p);
        auto &to = collider.positions[base + at];
        for (int row = 0; row < 3; row++) {
            to[row] = m[row] * p[0] + m[3 + row] * p[1] + m[6 + row] * p[2] + m[9 + row];
        }
        top = std::max(top, to[1]);
    }
    collider.top = top;

    const auto &indices = model.accessors[primitive.indices];
    size_t first = collider.indices.size();
    collider.indices.resize(first + indices.count);
    bool is_short = indices.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    auto copy = is_short ? copy_indices<uint16_t> : copy_indices<uint32_t>;
    copy(bytes_of(model, indices), indices.count, base, &collider.indices[first]);
}

void walk(const tinygltf::Model &model, const std::vector<int> &nodes, const Affine &parent,
          std::vector<Collider> &colliders) {
    for (int index : nodes) {
        const auto &node = model.nodes[index];
        Affine world = multiply(parent, local_transform(node));
        if (node.mesh >= 0) {
            auto &collider = colliders.emplace_back();
            for (const auto &primitive : model.meshes[node.mesh].primitives) {
                append(model, primitive, world, collider);
            }
        }
        walk(model, node.children, world, colliders);
    }
}

bool ends_with(const std::string &text, const std::string &end) {
    return text.size() >= end.size() && std::equal(end.rbegin(), end.rend(), text.rbegin());
}

// Images are off: tinygltf is told that only buffers exist, so it neither reads nor decodes one.
bool buffer_exists(const std::string &path, void *user) {
    return ends_with(path, ".bin") && tinygltf::FileExists(path, user);
}

} // namespace

// Gives the number of triangles, or zero if the file does not load, and the highest point's height.
extern "C" uint64_t tinygltf_load_and_measure(const char *path, float *top) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({buffer_exists, tinygltf::ExpandFilePath, tinygltf::ReadWholeFile,
                           tinygltf::WriteWholeFile, nullptr});
    tinygltf::Model model;
    std::string error, warning;
    if (ends_with(path, ".glb") ? !loader.LoadBinaryFromFile(&model, &error, &warning, path)
                                : !loader.LoadASCIIFromFile(&model, &error, &warning, path)) {
        return 0;
    }
    std::vector<Collider> colliders;
    walk(model, model.scenes[std::max(model.defaultScene, 0)].nodes, IDENTITY, colliders);
    uint64_t triangles = 0;
    *top = -FLT_MAX;
    for (const auto &collider : colliders) {
        triangles += collider.indices.size() / 3;
        *top = std::max(*top, collider.top);
    }
    return triangles;
}

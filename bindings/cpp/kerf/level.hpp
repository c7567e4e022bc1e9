// Colliders for a whole scene.
#ifndef KERF_LEVEL_HPP
#define KERF_LEVEL_HPP

#include "geometry.hpp"
#include "hull.hpp"
#include "mesh.hpp"

namespace kerf {

inline Result<> set_preset(KerfSpace &space, KerfSpacePreset preset) {
    return Result<>(kerf_space_set_preset(&space, preset));
}

struct LevelDesc : KerfLevelDesc {
    LevelDesc() noexcept : KerfLevelDesc{} { kerf_level_desc_init(this, sizeof *this); }
};

struct LevelFileDesc : KerfLevelFileDesc {
    explicit LevelFileDesc(const char *utf8_path = nullptr) noexcept : KerfLevelFileDesc{} {
        kerf_level_file_desc_init(this, sizeof *this);
        path = utf8_path;
    }
    LevelFileDesc(const void *contents, uint64_t bytes) noexcept : LevelFileDesc() {
        data = contents;
        size = bytes;
    }

    /// Takes buffers from `read(name, data, size)`, which returns true once it has filled `data`.
    /// `read` must outlive the load, and must not throw.
    template <class Read>
    void set_read_buffer(Read &read) noexcept {
        user = const_cast<std::remove_const_t<Read> *>(&read);
        read_buffer = [](void *host, const char *name, void *out, uint64_t bytes) noexcept {
            return (*static_cast<Read *>(host))(name, out, bytes) ? KERF_STATUS_OK : KERF_STATUS_IO;
        };
    }
};

/// A KerfLevelNode that starts without a parent, at the origin.
struct LevelNode : KerfLevelNode {
    explicit LevelNode(KerfMesh geometry = {}, const char *utf8_name = nullptr) noexcept
        : KerfLevelNode{translation(), geometry, KERF_NO_NODE, 0, utf8_name} {}
};

struct LevelShape {
    Mesh mesh;
    /// Null unless the shape is convex.
    Hull hull;
};

class Level : public Owner<KerfLevel, kerf_level_destroy> {
public:
    using Owner::Owner;

    static Result<Level> load(KerfContext context, const KerfLevelFileDesc &file,
                              const KerfLevelDesc &desc = LevelDesc()) {
        return detail::create<Level>(kerf_level_load, context, &file, &desc);
    }
    static Result<Level> create(KerfContext context, Strided<const KerfLevelNode> nodes,
                                const KerfLevelDesc &desc = LevelDesc()) {
        return detail::create<Level>(kerf_level_create, context, nodes.data(), nodes.size(),
                                     nodes.stride(), &desc);
    }

    Result<KerfLevelInfo> info() const {
        return detail::get_sized<KerfLevelInfo>(kerf_level_get_info, handle());
    }
    Result<KerfLevelColliderInfo> collider_info(uint32_t collider) const {
        return detail::get_sized<KerfLevelColliderInfo>(kerf_level_get_collider_info, handle(),
                                                        collider);
    }
    Result<LevelShape> shape(uint32_t index) const {
        KerfMesh mesh{};
        KerfHull hull{};
        const KerfStatus status = kerf_level_get_shape(handle(), index, &mesh, &hull);
        return {status, LevelShape{Mesh(mesh), Hull(hull)}};
    }
    Result<std::string> collider_name(uint32_t collider) const {
        return detail::text(kerf_level_get_collider_name, handle(), collider);
    }
    Result<std::string> material_name(uint32_t material) const {
        return detail::text(kerf_level_get_material_name, handle(), material);
    }
};

} // namespace kerf

#endif

// Shapes, and scenes of them.
#ifndef KERF_SCENE_HPP
#define KERF_SCENE_HPP

#include "ray.hpp"

namespace kerf {

struct ShapeDesc : KerfShapeDesc {
    explicit ShapeDesc(KerfShapeKind shape = KERF_SHAPE_KIND_SPHERE) noexcept : KerfShapeDesc{} {
        kerf_shape_desc_init(this, sizeof *this);
        kind = shape;
    }
    explicit ShapeDesc(KerfHull of) noexcept : ShapeDesc(KERF_SHAPE_KIND_HULL) { hull = of; }
    explicit ShapeDesc(KerfMeshTree of) noexcept : ShapeDesc(KERF_SHAPE_KIND_MESH) {
        mesh_tree = of;
    }
    explicit ShapeDesc(KerfTerrain of) noexcept : ShapeDesc(KERF_SHAPE_KIND_TERRAIN) {
        terrain = of;
    }

    Result<KerfHit> raycast(const KerfRay &cast, const KerfQueryDesc *query = nullptr) const {
        return detail::get<KerfHit>(kerf_shape_raycast, this, &cast, query);
    }
};

/// It owns its instances, so a KerfInstance is a plain name.
class Scene : public Owner<KerfScene, kerf_scene_destroy> {
public:
    using Owner::Owner;

    static Result<Scene> create(KerfContext context) {
        return detail::create<Scene>(kerf_scene_create, context);
    }

    Result<KerfSceneInfo> info() const {
        return detail::get_sized<KerfSceneInfo>(kerf_scene_get_info, handle());
    }

    Result<KerfInstance> add(const KerfShapeDesc &shape, uint32_t layers = 1, uint64_t user = 0) {
        return detail::get<KerfInstance>(kerf_scene_add, handle(), &shape, layers, user);
    }
    /// Gives the instances in the order of the level's colliders.
    Result<std::vector<KerfInstance>> add_level(KerfLevel level, uint32_t layers = 1,
                                                uint64_t first_user = 0) {
        const auto counts = detail::get_sized<KerfLevelInfo>(kerf_level_get_info, level);
        return detail::collect<KerfInstance>(
            counts, &KerfLevelInfo::collider_count, [&](Span<KerfInstance> out) {
                return Result<>(kerf_scene_add_level(handle(), level, layers, first_user,
                                                     out.data(), out.size()));
            });
    }
    Result<> remove(KerfInstance instance) {
        return Result<>(kerf_scene_remove(handle(), instance));
    }
    Result<> set_transform(KerfInstance instance, const KerfTransform &transform) {
        return Result<>(kerf_scene_set_transform(handle(), instance, &transform));
    }
    Result<> set_transforms(Strided<const KerfInstance> instances,
                            Strided<const KerfTransform> transforms) {
        if (transforms.size() != instances.size()) {
            return Error{KERF_STATUS_INVALID_ARGUMENT, "transforms and instances differ in length"};
        }
        return Result<>(kerf_scene_set_transforms(handle(), instances.data(), instances.size(),
                                                  instances.stride(), transforms.data(),
                                                  transforms.stride()));
    }
    Result<> set_enabled(KerfInstance instance, bool enabled) {
        return Result<>(kerf_scene_set_enabled(handle(), instance, enabled));
    }
    Result<> set_layers(KerfInstance instance, uint32_t layers) {
        return Result<>(kerf_scene_set_layers(handle(), instance, layers));
    }
    Result<> optimize() { return Result<>(kerf_scene_optimize(handle())); }

    Result<KerfHit> raycast(const KerfRay &cast, const KerfQueryDesc *query = nullptr) const {
        return detail::get<KerfHit>(kerf_scene_raycast, handle(), &cast, query);
    }
    Result<> raycast_batch(Strided<const KerfRay> rays, Strided<KerfHit> hits,
                           const KerfQueryDesc *query = nullptr) const {
        return detail::raycast_batch(kerf_scene_raycast_batch, handle(), rays, hits, query);
    }
    Result<KerfHit> pick(const KerfCameraDesc &camera, double x, double y, double radius = 0,
                         const KerfQueryDesc *query = nullptr) const {
        return detail::get<KerfHit>(kerf_scene_pick, handle(), &camera, x, y, radius, query);
    }
    Result<std::vector<KerfSelected>> select(const KerfCameraDesc &camera,
                                             const std::array<double, 4> &corners,
                                             KerfSelectMode mode = KERF_SELECT_MODE_TOUCHING,
                                             const KerfQueryDesc *query = nullptr) const {
        return detail::list_strided<KerfSelected>(kerf_scene_select, handle(), &camera,
                                                  corners.data(), mode, query);
    }
    Result<std::vector<KerfSelected>> overlap(const KerfShapeDesc &volume,
                                              const KerfQueryDesc *query = nullptr) const {
        return detail::list_strided<KerfSelected>(kerf_scene_overlap, handle(), &volume, query);
    }
};

} // namespace kerf

#endif

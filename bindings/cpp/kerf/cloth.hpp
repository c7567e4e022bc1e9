// Cloth.
#ifndef KERF_CLOTH_HPP
#define KERF_CLOTH_HPP

#include "cloth_desc.hpp"
#include "pose.hpp"
#include "ray.hpp"
#include "vertex_layout.hpp"

namespace kerf {

/// Advances different cloths by a frame's time, through the parallel-for.
inline Result<> step(Handles<KerfCloth> cloths, float seconds) {
    return Result<>(kerf_cloth_step(cloths.data(), cloths.size(), seconds));
}

/// Each cloth stays outside those before it. A group of one is none.
inline Result<> set_group(Handles<KerfCloth> cloths) {
    return Result<>(kerf_cloth_set_group(cloths.data(), cloths.size()));
}

class Cloth : public Owner<KerfCloth, kerf_cloth_destroy>, public VertexSource<Cloth> {
public:
    using Owner::Owner;

    static Result<Cloth> create(KerfContext context, const KerfClothDesc &desc) {
        return detail::create<Cloth>(kerf_cloth_create, context, &desc);
    }
    static Result<Cloth> create_chains(KerfContext context, const KerfChainsDesc &desc) {
        return detail::create<Cloth>(kerf_cloth_create_chains, context, &desc);
    }

    Result<KerfClothInfo> info() const {
        return detail::get_sized<KerfClothInfo>(kerf_cloth_get_info, handle());
    }
    Result<KerfClothMaterial> material() const {
        return detail::get_sized<KerfClothMaterial>(kerf_cloth_get_material, handle());
    }
    Result<> set_material(const KerfClothMaterial &given) {
        return Result<>(kerf_cloth_set_material(handle(), &given));
    }
    Result<KerfClothSettings> settings() const {
        return detail::get_sized<KerfClothSettings>(kerf_cloth_get_settings, handle());
    }
    Result<> set_settings(const KerfClothSettings &given) {
        return Result<>(kerf_cloth_set_settings(handle(), &given));
    }

    Result<> step(float seconds) { return kerf::step({handle()}, seconds); }
    Result<> set_transform(const KerfTransform &transform) {
        return Result<>(kerf_cloth_set_transform(handle(), &transform));
    }
    Result<> teleport(const KerfTransform &transform) {
        return Result<>(kerf_cloth_teleport(handle(), &transform));
    }
    Result<> reset() { return Result<>(kerf_cloth_reset(handle())); }
    Result<> set_blend(float weight, float max_distance_scale = 1) {
        return Result<>(kerf_cloth_set_blend(handle(), weight, max_distance_scale));
    }
    Result<> set_view(float distance, bool is_visible = true) {
        return Result<>(kerf_cloth_set_view(handle(), distance, is_visible));
    }

    /// Pins the particles inside a collider to its transform.
    Result<> attach(KerfCollider volume) {
        return Result<>(kerf_cloth_attach(handle(), volume, nullptr, 0));
    }
    Result<> attach(KerfCollider holder, Span<const uint32_t> particles) {
        if (particles.size() == 0) return {};
        return Result<>(kerf_cloth_attach(handle(), holder, particles.data(), particles.size()));
    }
    Result<> set_pinned(Span<const uint32_t> particles, bool pinned = true) {
        return Result<>(
            kerf_cloth_set_pinned(handle(), particles.data(), particles.size(), pinned));
    }
    Result<> move(Strided<const KerfClothMove> moves) {
        return Result<>(kerf_cloth_move(handle(), moves.data(), moves.size(), moves.stride()));
    }
    Result<> drag(uint32_t particle, const Float3 &target, float compliance = 0) {
        return Result<>(kerf_cloth_drag(handle(), particle, target.data(), compliance));
    }
    Result<> end_drag(uint32_t particle) {
        return Result<>(kerf_cloth_drag(handle(), particle, nullptr, 0));
    }
    Result<> paint(KerfPaint property, const Stream &values) {
        return Result<>(kerf_cloth_paint(handle(), property, &values));
    }

    Result<> bind_skin(const KerfClothSkinDesc &desc) {
        return Result<>(kerf_cloth_bind_skin(handle(), &desc));
    }
    Result<> unbind_skin() { return Result<>(kerf_cloth_bind_skin(handle(), nullptr)); }
    Result<> set_pose(const Pose &pose) {
        return Result<>(kerf_cloth_set_pose(handle(), pose.matrices, pose.count, pose.stride));
    }

    Result<KerfClothHit> raycast(const KerfRay &cast) const {
        return detail::get_sized<KerfClothHit>(kerf_cloth_raycast, handle(), &cast);
    }

    Result<> set_colliders(Handles<KerfCollider> colliders) {
        return Result<>(kerf_cloth_set_colliders(handle(), colliders.data(), colliders.size()));
    }
    Result<KerfClothOverlap> overlap() const {
        return detail::get_sized<KerfClothOverlap>(kerf_cloth_get_overlap, handle());
    }

    using VertexSource::read_vertices;
    Result<> read_vertices(Span<const KerfVertexBuffer> buffers) const {
        return Result<>(kerf_cloth_read_vertices(handle(), buffers.data(), buffers.size()));
    }
    /// Its size; `read_section` fills as many elements.
    Result<KerfClothSectionInfo> section_info(KerfMesh mesh, uint32_t section) const {
        return detail::get_sized<KerfClothSectionInfo>(kerf_cloth_read_section, handle(), mesh,
                                                       section, nullptr, 0u, nullptr);
    }
    template <class Vertex>
    Result<> read_section(KerfMesh mesh, uint32_t section, const VertexLayout<Vertex> &layout,
                          detail::Exactly<Span<Vertex>> out,
                          const KerfBuffer *indices = nullptr) const {
        return layout.with_buffers(out, [&](Span<const KerfVertexBuffer> buffers) {
            return Result<>(kerf_cloth_read_section(handle(), mesh, section, buffers.data(),
                                                    buffers.size(), indices, nullptr));
        });
    }
    Result<> read_indices(const Buffer &out) const {
        return Result<>(kerf_cloth_read_indices(handle(), &out));
    }
    Result<> read_data(KerfClothData table, const Buffer &out) const {
        return Result<>(kerf_cloth_read_data(handle(), table, &out));
    }
    Result<std::vector<KerfDebugLine>> debug_lines(
        KerfDebugKinds kinds = KERF_DEBUG_KINDS_ALL) const {
        return detail::list_strided<KerfDebugLine>(kerf_cloth_get_debug_lines, handle(), kinds);
    }
    /// Gives how many joints its chains have.
    Result<uint32_t> chain_poses(Strided<KerfChainPose> out) const {
        return detail::get<uint32_t>(kerf_cloth_get_chain_poses, handle(), out.data(), out.size(),
                                     out.stride());
    }

    /// `numbers` holds one for each element, or two for an edge.
    Result<> remove(KerfClothElement element, Span<const uint32_t> numbers) {
        const uint32_t each = element == KERF_CLOTH_ELEMENT_EDGE ? 2 : 1;
        if (numbers.size() % each != 0) {
            return Error{KERF_STATUS_INVALID_ARGUMENT,
                         "numbers must hold two particles for each edge"};
        }
        return Result<>(
            kerf_cloth_remove(handle(), element, numbers.data(), numbers.size() / each));
    }
    Result<> split(Span<const uint32_t> path) {
        return Result<>(kerf_cloth_split(handle(), path.data(), path.size()));
    }
    Result<> cut(KerfBlade blade) { return Result<>(kerf_cloth_cut(handle(), blade)); }
    Result<> sew(const KerfClothSewDesc &desc) { return Result<>(kerf_cloth_sew(handle(), &desc)); }
    Result<std::vector<Cloth>> detach() {
        return detail::list_owners<Cloth>(kerf_cloth_detach, handle());
    }
    Result<> merge(KerfCloth other, uint32_t vertex_origin_offset = 0,
                   uint32_t triangle_origin_offset = 0) {
        return Result<>(
            kerf_cloth_merge(handle(), other, vertex_origin_offset, triangle_origin_offset));
    }

    /// Resizes `state` to fit, so one that is used again seldom allocates.
    Result<> save(std::vector<uint8_t> &state) const {
        return Result<>(detail::fill_bytes(kerf_cloth_save, handle(), state));
    }
    Result<> restore(Span<const uint8_t> state) {
        return Result<>(kerf_cloth_restore(handle(), state.data(), state.size()));
    }
};

class ClothDetail : public Owner<KerfClothDetail, kerf_cloth_detail_destroy>,
                    public VertexSource<ClothDetail> {
public:
    using Owner::Owner;

    static Result<ClothDetail> create(KerfCloth cloth, KerfMesh mesh) {
        return detail::create<ClothDetail>(kerf_cloth_detail_create, cloth, mesh);
    }

    using VertexSource::read_vertices;
    Result<> read_vertices(Span<const KerfVertexBuffer> buffers) const {
        return Result<>(kerf_cloth_detail_read_vertices(handle(), buffers.data(), buffers.size()));
    }
    /// Parts it where its cloth was cut, and gives its counts.
    Result<KerfClothDetailInfo> follow_cuts() {
        return detail::get_sized<KerfClothDetailInfo>(kerf_cloth_detail_follow_cuts, handle());
    }
    Result<> read_indices(const Buffer &out) const {
        return Result<>(kerf_cloth_detail_read_indices(handle(), &out));
    }
    Result<> read_origins(const Buffer &out) const {
        return Result<>(kerf_cloth_detail_read_origins(handle(), &out));
    }
};

} // namespace kerf

#endif

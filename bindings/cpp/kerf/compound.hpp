// Compounds: bodies of several meshes, with colliders, a skeleton and a mass.
#ifndef KERF_COMPOUND_HPP
#define KERF_COMPOUND_HPP

#include "level.hpp"
#include "slice.hpp"

namespace kerf {

/// A KerfPart that is in the compound's space.
struct Part : KerfPart {
    explicit Part(KerfMesh geometry = {}) noexcept : KerfPart{} { mesh = geometry; }
    /// An attachment.
    Part(KerfMesh geometry, uint32_t carrier) noexcept : Part(geometry) {
        is_attached = 1;
        joint = carrier;
    }
};

/// A KerfPartCollider, which rides a joint if it is given one.
struct PartCollider : KerfPartCollider {
    explicit PartCollider(KerfHull shape, uint32_t carrier = KERF_NO_JOINT) noexcept
        : KerfPartCollider{shape, {}, carrier != KERF_NO_JOINT, carrier, 0} {}
    explicit PartCollider(const KerfPrimitive &shape, uint32_t carrier = KERF_NO_JOINT) noexcept
        : KerfPartCollider{{}, shape, carrier != KERF_NO_JOINT, carrier, 0} {}
};

struct CompoundDesc : KerfCompoundDesc {
    CompoundDesc() noexcept : KerfCompoundDesc{} { kerf_compound_desc_init(this, sizeof *this); }

    void set_parts(Kept<Span<const Part>> given) noexcept {
        parts = given.data();
        part_count = given.size();
    }
    void set_colliders(Kept<Span<const PartCollider>> given) noexcept {
        colliders = given.data();
        collider_count = given.size();
    }
    void set_parents(Kept<Span<const uint32_t>> given) noexcept {
        parents = given.data();
        parent_count = given.size();
    }
};

struct RigidBodyDesc : KerfRigidBodyDesc {
    RigidBodyDesc() noexcept : KerfRigidBodyDesc{} {
        kerf_rigid_body_desc_init(this, sizeof *this);
    }
};

class Compound : public Owner<KerfCompound, kerf_compound_destroy> {
public:
    using Owner::Owner;
    using Matrix = std::array<float, 16>;

    static Result<Compound> create(KerfContext context, const KerfCompoundDesc &desc) {
        return detail::create<Compound>(kerf_compound_create, context, &desc);
    }
    static Result<Compound> load(KerfContext context, const KerfLevelFileDesc &file,
                                 const KerfCompoundDesc &desc = CompoundDesc()) {
        return detail::create<Compound>(kerf_compound_load, context, &file, &desc);
    }
    static Result<Compound> restore(KerfContext context, Span<const uint8_t> bytes) {
        return detail::create<Compound>(kerf_compound_restore, context, bytes.data(),
                                        uint64_t{bytes.size()});
    }
    Result<std::vector<uint8_t>> save() const {
        return detail::get_bytes(kerf_compound_save, handle());
    }

    Result<KerfCompoundInfo> info() const {
        return detail::get_sized<KerfCompoundInfo>(kerf_compound_get_info, handle());
    }
    Result<KerfRigidBodyInfo> rigid_body(const KerfRigidBodyDesc &desc = RigidBodyDesc()) const {
        return detail::get_sized<KerfRigidBodyInfo>(kerf_compound_get_rigid_body, handle(), &desc);
    }
    Result<std::vector<KerfCompoundSection>> sections() const {
        return detail::list_strided<KerfCompoundSection>(kerf_compound_get_sections, handle());
    }
    Result<Mesh> create_mesh(uint32_t first_section, uint32_t section_count = 1) const {
        return detail::create<Mesh>(kerf_compound_create_mesh, handle(), first_section,
                                    section_count);
    }
    Result<std::vector<KerfCompoundJoint>> joints() const {
        return detail::list_strided<KerfCompoundJoint>(kerf_compound_get_joints, handle());
    }
    Result<std::vector<Matrix>> joint_matrices(KerfJointMatrix which) const {
        return detail::list<Matrix>([&](Matrix *out, uint32_t capacity, uint32_t *count) {
            return kerf_compound_get_joint_matrices(handle(), which, out ? out->data() : nullptr,
                                                    capacity, 0, count);
        });
    }
    Result<std::vector<KerfCompoundCollider>> colliders() const {
        return detail::list_strided<KerfCompoundCollider>(kerf_compound_get_colliders, handle());
    }
    Result<std::vector<Hull>> hulls() const {
        return detail::list_owners<Hull>(kerf_compound_get_hulls, handle());
    }
    Result<std::vector<KerfDebugLine>> debug_lines(
        KerfDebugKinds kinds = KERF_DEBUG_KINDS_ALL) const {
        return detail::list_strided<KerfDebugLine>(kerf_compound_get_debug_lines, handle(), kinds);
    }
    Result<std::string> name(KerfNameOf of, uint32_t index) const {
        return detail::text(kerf_compound_get_name, handle(), of, index);
    }

    Result<Cut> slice(const KerfSliceDesc &desc) const {
        return detail::create<Cut>(kerf_compound_slice, handle(), &desc);
    }
    Result<Cut> slice(const KerfPlane &plane) const { return slice(SliceDesc(plane)); }
    Result<Cut> fracture(const KerfFractureDesc &desc) const {
        return detail::create<Cut>(kerf_compound_fracture, handle(), &desc);
    }
    Result<Cut> carve(const KerfCarveDesc &desc) const {
        return detail::create<Cut>(kerf_compound_carve, handle(), &desc);
    }
    Result<Cut> split_islands(const KerfSliceDesc &desc = SliceDesc()) const {
        return detail::create<Cut>(kerf_compound_split_islands, handle(), &desc);
    }
};

inline Result<Compound> Cut::piece_compound(uint32_t index) const {
    return detail::create<Compound>(kerf_cut_get_piece_compound, handle(), index);
}

inline Result<std::vector<Compound>> Cut::compounds() const {
    return each_piece<Compound>(&Cut::piece_compound);
}

} // namespace kerf

#endif

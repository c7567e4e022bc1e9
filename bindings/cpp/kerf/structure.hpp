// Structures: members that hold each other up.
#ifndef KERF_STRUCTURE_HPP
#define KERF_STRUCTURE_HPP

#include "compound.hpp"

namespace kerf {

struct StructureDesc : KerfStructureDesc {
    StructureDesc() noexcept : KerfStructureDesc{} { kerf_structure_desc_init(this, sizeof *this); }
};

struct MemberDesc : KerfMemberDesc {
    MemberDesc() noexcept : KerfMemberDesc{} { kerf_member_desc_init(this, sizeof *this); }
    explicit MemberDesc(KerfCompound whole) noexcept : MemberDesc() { compound = whole; }
    explicit MemberDesc(KerfCut pieces) noexcept : MemberDesc() { cut = pieces; }
};

struct MemberRange {
    uint32_t first, count;
};

/// It owns its members, so a member is a plain number.
class Structure : public Owner<KerfStructure, kerf_structure_destroy> {
public:
    using Owner::Owner;

    static Result<Structure> create(KerfContext context,
                                    const KerfStructureDesc &desc = StructureDesc()) {
        return detail::create<Structure>(kerf_structure_create, context, &desc);
    }
    static Result<Structure> restore(KerfContext context, Span<const uint8_t> bytes) {
        return detail::create<Structure>(kerf_structure_restore, context, bytes.data(),
                                         uint64_t{bytes.size()});
    }
    Result<std::vector<uint8_t>> save() const {
        return detail::get_bytes(kerf_structure_save, handle());
    }

    /// Gives the first new member.
    Result<uint32_t> add(const KerfMemberDesc &desc) {
        return detail::get<uint32_t>(kerf_structure_add, handle(), &desc);
    }
    /// Gives the first new member.
    Result<uint32_t> replace(uint32_t whole, KerfCut cut, bool bond_pieces = false) {
        return detail::get<uint32_t>(kerf_structure_replace, handle(), whole, cut, bond_pieces);
    }
    /// Gives the new members, of which there are none if it missed.
    Result<MemberRange> hit(const KerfFractureDesc &desc) {
        MemberRange made{};
        const KerfStatus status = kerf_structure_hit(handle(), &desc, &made.first, &made.count);
        return {status, std::move(made)};
    }
    Result<> remove(uint32_t which) { return Result<>(kerf_structure_remove(handle(), which)); }
    Result<> add_anchor(const KerfShapeDesc &volume) {
        return Result<>(kerf_structure_add_anchor(handle(), &volume));
    }

    /// Gives how many bonds broke.
    Result<uint32_t> damage(const Double3 &point, double radius, double amount = 1) {
        return detail::get<uint32_t>(kerf_structure_damage, handle(), point.data(), radius, amount);
    }
    Result<> apply_impulse(uint32_t which, const Double3 &point, const Double3 &impulse) {
        return Result<>(
            kerf_structure_apply_impulse(handle(), which, point.data(), impulse.data()));
    }
    Result<KerfStructureInfo> step(uint32_t iterations = KERF_STRUCTURE_ITERATIONS) {
        return detail::get_sized<KerfStructureInfo>(kerf_structure_step, handle(), iterations);
    }

    Result<KerfStructureInfo> info() const {
        return detail::get_sized<KerfStructureInfo>(kerf_structure_get_info, handle());
    }
    Result<std::vector<uint32_t>> members(uint32_t of_group = KERF_STANDING) const {
        return detail::list<uint32_t>([&](uint32_t *out, uint32_t capacity, uint32_t *count) {
            return kerf_structure_get_members(handle(), of_group, out, capacity, count);
        });
    }
    Result<KerfMemberInfo> member(uint32_t which) const {
        return described(kerf_structure_get_member, which);
    }
    Result<Compound> member_compound(uint32_t which) const {
        return compound_of(kerf_structure_get_member, which);
    }
    Result<KerfRigidBodyInfo> group(uint32_t which) const {
        return described(kerf_structure_get_group, which);
    }
    Result<Compound> group_compound(uint32_t which) const {
        return compound_of(kerf_structure_get_group, which);
    }
    Result<std::vector<KerfBond>> bonds(bool broken = false) const {
        return detail::list_strided<KerfBond>(kerf_structure_get_bonds, handle(), broken);
    }
    Result<std::vector<KerfDebugLine>> debug_lines(
        KerfDebugKinds kinds = KERF_DEBUG_KINDS_ALL) const {
        return detail::list_strided<KerfDebugLine>(kerf_structure_get_debug_lines, handle(), kinds);
    }

private:
    template <class Info>
    using Getter = KerfStatus (*)(KerfStructure, uint32_t, Info *, KerfCompound *);

    template <class Info>
    Result<Info> described(Getter<Info> get, uint32_t which) const {
        return detail::get_sized<Info>([&](Info *out) { return get(handle(), which, out, nullptr); });
    }
    template <class Info>
    Result<Compound> compound_of(Getter<Info> get, uint32_t which) const {
        Info unused{};
        unused.struct_size = sizeof unused;
        return detail::create<Compound>(get, handle(), which, &unused);
    }
};

} // namespace kerf

#endif

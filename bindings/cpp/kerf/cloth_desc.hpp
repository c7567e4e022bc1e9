// How to make, bind and sew cloth.
#ifndef KERF_CLOTH_DESC_HPP
#define KERF_CLOTH_DESC_HPP

#include "result.hpp"
#include "span.hpp"

#include <array>

namespace kerf {

struct ClothMaterial : KerfClothMaterial {
    ClothMaterial() noexcept : KerfClothMaterial{} { kerf_cloth_material_init(this, sizeof *this); }
};

inline Result<> set_preset(KerfClothMaterial &material, KerfFabric preset) {
    return Result<>(kerf_cloth_material_set_preset(&material, preset));
}

struct ClothSettings : KerfClothSettings {
    ClothSettings() noexcept : KerfClothSettings{} { kerf_cloth_settings_init(this, sizeof *this); }
};

struct ClothDesc : KerfClothDesc {
    ClothDesc() noexcept : KerfClothDesc{} { kerf_cloth_desc_init(this, sizeof *this); }
    explicit ClothDesc(KerfMesh shape) noexcept : ClothDesc() { mesh = shape; }
    explicit ClothDesc(const KerfClothGrid &shape) noexcept : ClothDesc() { grid = shape; }
};

struct ClothSkinDesc : KerfClothSkinDesc {
    ClothSkinDesc() noexcept : KerfClothSkinDesc{} {
        kerf_cloth_skin_desc_init(this, sizeof *this);
    }
};

struct ChainsDesc : KerfChainsDesc {
    ChainsDesc() noexcept : KerfChainsDesc{} { kerf_chains_desc_init(this, sizeof *this); }

    void set_joints(Kept<Span<const KerfChainJoint>> given) noexcept {
        joints = given.data();
        joint_count = given.size();
    }
};

struct ClothSewDesc : KerfClothSewDesc {
    ClothSewDesc() noexcept : KerfClothSewDesc{} { kerf_cloth_sew_desc_init(this, sizeof *this); }

    void set_pairs(Kept<Span<const std::array<uint32_t, 2>>> given) noexcept {
        pairs = reinterpret_cast<const uint32_t *>(given.data());
        pair_count = given.size();
    }
    void set_borders(Kept<Span<const uint32_t>> first,
                     Kept<Span<const uint32_t>> second) noexcept {
        first_border = first.data();
        first_border_count = first.size();
        second_border = second.data();
        second_border_count = second.size();
    }
};

} // namespace kerf

#endif

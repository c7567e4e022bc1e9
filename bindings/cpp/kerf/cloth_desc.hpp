// How to make, bind and sew cloth.
#ifndef KERF_CLOTH_DESC_HPP
#define KERF_CLOTH_DESC_HPP

#include "span.hpp"

#include <kerf.h>

namespace kerf {

struct ClothMaterial : KerfClothMaterial {
    /// An unknown fabric leaves zeros, which every call refuses.
    explicit ClothMaterial(KerfFabric fabric = KERF_FABRIC_COTTON) noexcept : KerfClothMaterial{} {
        kerf_cloth_material_init(this, sizeof *this, fabric);
    }
};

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

struct ClothSewDesc : KerfClothSewDesc {
    ClothSewDesc() noexcept : KerfClothSewDesc{} { kerf_cloth_sew_desc_init(this, sizeof *this); }

    /// Two particles for each pair.
    void set_pairs(Span<const uint32_t> particles) noexcept {
        pairs = particles.data();
        pair_count = particles.size() / 2;
    }
    void set_borders(Span<const uint32_t> first, Span<const uint32_t> second) noexcept {
        first_border = first.data();
        first_border_count = first.size();
        second_border = second.data();
        second_border_count = second.size();
    }
};

} // namespace kerf

#endif

// Dressing a character, whole or step by step.
#ifndef KERF_DRESS_HPP
#define KERF_DRESS_HPP

#include "cloth.hpp"
#include "mesh.hpp"

namespace kerf {

struct DressDesc : KerfDressDesc {
    DressDesc() noexcept : KerfDressDesc{} { kerf_dress_desc_init(this, sizeof *this); }
    DressDesc(KerfMesh worn, KerfMesh wearer) noexcept : DressDesc() {
        garment = worn;
        body = wearer;
    }

    void set_capsules(Kept<Span<const KerfBoneCapsule>> given) noexcept {
        capsules = given.data();
        capsule_count = given.size();
    }
};

/// The proxy that is posed and stepped, and the garment that is drawn.
struct Garment {
    Cloth cloth;
    ClothDetail detail;

    static Result<Garment> dress(KerfContext context, const KerfDressDesc &desc) {
        return make(kerf_cloth_dress, context, &desc);
    }
    static Result<Garment> load(KerfContext context, Span<const uint8_t> bytes) {
        return make(kerf_cloth_restore_dressed, context, bytes.data(), uint64_t{bytes.size()});
    }
    Result<std::vector<uint8_t>> save() const {
        return detail::get_bytes(kerf_cloth_save_dressed, detail.handle());
    }

private:
    template <class Function, class... Arguments>
    static Result<Garment> make(Function function, Arguments... arguments) {
        KerfCloth proxy{};
        KerfClothDetail mesh{};
        const KerfStatus status = function(arguments..., &proxy, &mesh);
        return {status, Garment{Cloth(proxy), ClothDetail(mesh)}};
    }
};

inline Result<Mesh> Mesh::create_proxy(uint32_t particle_count) const {
    return detail::create<Mesh>(kerf_mesh_create_proxy, handle(), particle_count);
}

inline Result<Mesh> Mesh::transfer_weights(KerfMesh body, const Float3 &up) const {
    return detail::create<Mesh>(kerf_mesh_transfer_weights, handle(), body, up.data());
}

inline Result<> Mesh::find_holds(KerfMesh body, const Buffer &out, const Float3 &up) const {
    return Result<>(kerf_mesh_find_holds(handle(), body, up.data(), &out));
}

inline Result<std::vector<KerfBoneCapsule>> Mesh::fit_capsules() const {
    // Counting first would fit them twice.
    std::vector<KerfBoneCapsule> all(KERF_MAX_FITTED_CAPSULES);
    uint32_t count = 0;
    const KerfStatus status =
        kerf_mesh_fit_capsules(handle(), all.data(), KERF_MAX_FITTED_CAPSULES, 0, &count);
    all.resize(count);
    return {status, std::move(all)};
}

} // namespace kerf

#endif

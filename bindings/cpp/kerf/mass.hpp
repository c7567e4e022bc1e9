// Mass properties that the host holds.
#ifndef KERF_MASS_HPP
#define KERF_MASS_HPP

#include "geometry.hpp"
#include "owner.hpp"

namespace kerf {

inline Result<KerfMassInfo> transform(const KerfMassInfo &mass, const KerfTransform &by) {
    return detail::get_sized<KerfMassInfo>(kerf_mass_transform, &mass, &by);
}

inline Result<KerfMassInfo> add(const KerfMassInfo &first, const KerfMassInfo &second) {
    return detail::get_sized<KerfMassInfo>(kerf_mass_add, &first, &second);
}

struct PrincipalAxes {
    Double3 moments{};
    /// A quaternion's x, y, z and w.
    std::array<double, 4> rotation{};
};

inline Result<PrincipalAxes> principal_axes(const KerfMassInfo &mass) {
    PrincipalAxes axes;
    const KerfStatus status =
        kerf_mass_get_principal_axes(&mass, axes.moments.data(), axes.rotation.data());
    return {status, std::move(axes)};
}

} // namespace kerf

#endif

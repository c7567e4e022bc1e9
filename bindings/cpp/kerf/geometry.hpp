// Points, planes and transforms.
#ifndef KERF_GEOMETRY_HPP
#define KERF_GEOMETRY_HPP

#include <kerf.h>

#include <array>

namespace kerf {

using Float3 = std::array<float, 3>;
using Double3 = std::array<double, 3>;

/// The plane through `point` whose front `normal` points to.
inline KerfPlane plane_through(const Double3 &point, const Double3 &normal) noexcept {
    return {{normal[0], normal[1], normal[2]},
            normal[0] * point[0] + normal[1] * point[1] + normal[2] * point[2]};
}

/// A transform that only moves; without an argument, the identity.
inline KerfTransform translation(const Double3 &offset = {}) noexcept {
    return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {offset[0], offset[1], offset[2]}};
}

} // namespace kerf

#endif

// Between Bullet's vectors, which the playground uses throughout, and Kerf's.
#pragma once

#include <LinearMath/btTransform.h>
#include <kerf.hpp>

using Vector = btVector3;

template <class Triple>
Vector to_vector(const Triple &triple) {
    return {btScalar(triple[0]), btScalar(triple[1]), btScalar(triple[2])};
}

inline kerf::Float3 to_floats(const Vector &v) { return {v.x(), v.y(), v.z()}; }
inline kerf::Double3 to_doubles(const Vector &v) { return {v.x(), v.y(), v.z()}; }

inline KerfTransform to_kerf(const btTransform &place) {
    const btMatrix3x3 &m = place.getBasis();
    const Vector &at = place.getOrigin();
    return {{m[0][0], m[1][0], m[2][0]},
            {m[0][1], m[1][1], m[2][1]},
            {m[0][2], m[1][2], m[2][2]},
            {at.x(), at.y(), at.z()}};
}

inline btTransform moved_to(const Vector &at) { return btTransform(btMatrix3x3::getIdentity(), at); }

inline Vector along(const KerfRay &ray, double distance) {
    return to_vector(ray.origin) + to_vector(ray.direction) * btScalar(distance);
}

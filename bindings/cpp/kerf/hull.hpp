// Convex hulls.
#ifndef KERF_HULL_HPP
#define KERF_HULL_HPP

#include "geometry.hpp"
#include "owner.hpp"
#include "stream.hpp"

namespace kerf {

struct HullDesc : KerfHullDesc {
    HullDesc() noexcept : KerfHullDesc{} { kerf_hull_desc_init(this, sizeof *this); }

    void set_planes(Strided<const KerfPlane> given) noexcept {
        planes = given.data();
        plane_count = given.size();
        plane_stride = given.stride();
    }
};

struct HullSplitDesc : KerfHullSplitDesc {
    explicit HullSplitDesc(const KerfPlane &where = {}) noexcept : KerfHullSplitDesc{} {
        kerf_hull_split_desc_init(this, sizeof *this);
        plane = where;
    }
};

/// Points on a simple shape, to build its hull from.
inline Result<std::vector<Float3>> points(const KerfPrimitive &shape) {
    return detail::list<Float3>([&](Float3 *out, uint32_t capacity, uint32_t *count) {
        return kerf_primitive_get_points(&shape, out ? out->data() : nullptr, capacity, 0, count);
    });
}

class Hull : public Owner<KerfHull, kerf_hull_destroy> {
public:
    using Owner::Owner;

    static Result<Hull> create(KerfContext context, const KerfHullDesc &desc) {
        return detail::create<Hull>(kerf_hull_create, context, &desc);
    }
    static Result<Hull> around(KerfContext context, const Stream &points, HullDesc desc = {}) {
        desc.points = points;
        return create(context, desc);
    }
    static Result<Hull> around(KerfContext context, KerfMesh mesh, HullDesc desc = {}) {
        desc.mesh = mesh;
        return create(context, desc);
    }

    Result<KerfHullInfo> info() const {
        return detail::get_sized<KerfHullInfo>(kerf_hull_get_info, handle());
    }
    Result<KerfMassInfo> mass() const {
        return detail::get_sized<KerfMassInfo>(kerf_hull_get_mass, handle());
    }
    Result<double> estimate_distance(const Double3 &point) const {
        return detail::get<double>(kerf_hull_estimate_distance, handle(), point.data());
    }
    Result<std::vector<KerfDebugLine>> debug_lines(
        KerfDebugKinds kinds = KERF_DEBUG_KINDS_ALL) const {
        return detail::list_strided<KerfDebugLine>(kerf_hull_get_debug_lines, handle(), kinds);
    }
    Result<std::vector<KerfHullFace>> faces() const {
        return detail::list_strided<KerfHullFace>(kerf_hull_get_faces, handle());
    }

    Result<> read_vertices(const Buffer &out) const {
        return Result<>(kerf_hull_read_vertices(handle(), &out));
    }
    Result<> read_indices(KerfWinding winding, const Buffer &out) const {
        return Result<>(kerf_hull_read_indices(handle(), winding, &out));
    }
    Result<> read_face_indices(KerfWinding winding, const Buffer &out) const {
        return Result<>(kerf_hull_read_face_indices(handle(), winding, &out));
    }

    template <class Point = Float3>
    Result<std::vector<Point>> vertices() const {
        return detail::collect<Point>(info(), &KerfHullInfo::vertex_count,
                                      [&](auto &out) { return read_vertices(out); });
    }
};

/// Element `i` of each side is that part of hull `i`, or null where there is none.
struct HullHalves {
    std::vector<Hull> front;
    std::vector<Hull> back;
    uint32_t dropped = 0;
};

/// A side that is not in `keep` stays empty.
inline Result<HullHalves> split(Handles<KerfHull> hulls, const KerfHullSplitDesc &desc,
                                KerfSide keep = KERF_SIDE_BOTH) {
    HullHalves halves;
    const auto room = [&](std::vector<Hull> &parts, KerfSide side) {
        if (keep & side) parts.resize(hulls.size());
        return parts.empty() ? nullptr : detail::as_handles(parts.data());
    };
    const KerfStatus status =
        kerf_hull_split(hulls.data(), hulls.size(), &desc, room(halves.front, KERF_SIDE_FRONT),
                        room(halves.back, KERF_SIDE_BACK), &halves.dropped);
    return {status, std::move(halves)};
}

} // namespace kerf

#endif

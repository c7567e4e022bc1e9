// Terrains.
#ifndef KERF_TERRAIN_HPP
#define KERF_TERRAIN_HPP

#include "mesh.hpp"
#include "ray.hpp"

namespace kerf {

struct TerrainDesc : KerfTerrainDesc {
    TerrainDesc() noexcept : KerfTerrainDesc{} { kerf_terrain_desc_init(this, sizeof *this); }
    /// Takes the counts of cells from the grid.
    explicit TerrainDesc(const Grid &samples) noexcept : TerrainDesc() {
        heights = samples;
        cells_x = samples.columns != 0 ? samples.columns - 1 : 0;
        cells_z = samples.rows != 0 ? samples.rows - 1 : 0;
    }
};

class Terrain : public Owner<KerfTerrain, kerf_terrain_destroy> {
public:
    using Owner::Owner;

    static Result<Terrain> create(KerfContext context, const KerfTerrainDesc &desc) {
        return detail::create<Terrain>(kerf_terrain_create, context, &desc);
    }

    Result<KerfTerrainInfo> info() const {
        return detail::get_sized<KerfTerrainInfo>(kerf_terrain_get_info, handle());
    }
    Result<Mesh> create_mesh(const KerfRect &cells,
                             KerfWinding winding = KERF_WINDING_STANDARD) const {
        return detail::create<Mesh>(kerf_terrain_create_mesh, handle(), &cells, winding);
    }

    Result<> set_heights(uint32_t column, uint32_t row, const Grid &heights) {
        return Result<>(kerf_terrain_set_heights(handle(), column, row, &heights));
    }
    Result<> set_holes(uint32_t column, uint32_t row, const Grid &holes, bool inverted = false) {
        return Result<>(kerf_terrain_set_holes(handle(), column, row, &holes, inverted));
    }
    Result<> read_heights(const KerfRect &rect, const Buffer &out) const {
        return Result<>(kerf_terrain_read_heights(handle(), &rect, &out));
    }

    Result<KerfHit> raycast(const KerfRay &cast, const KerfQueryDesc *query = nullptr) const {
        return detail::get<KerfHit>(kerf_terrain_raycast, handle(), &cast, query);
    }
    Result<> raycast_batch(Strided<const KerfRay> rays, Strided<KerfHit> hits,
                           const KerfQueryDesc *query = nullptr) const {
        return detail::raycast_batch(kerf_terrain_raycast_batch, handle(), rays, hits, query);
    }
    Result<KerfHit> surface(double x, double z) const {
        return detail::get<KerfHit>(kerf_terrain_get_surface, handle(), x, z);
    }
    Result<> sample_heights(Strided<const Double3> points, Strided<double> heights,
                            double missing = 0) const {
        if (heights.size() < points.size()) {
            return Error{KERF_STATUS_BUFFER_TOO_SMALL, "heights is shorter than points"};
        }
        const double *first = points.size() != 0 ? points.data()->data() : nullptr;
        return Result<>(kerf_terrain_sample_heights(handle(), first, points.size(), points.stride(),
                                                    missing, heights.data(), heights.stride()));
    }
    Result<bool> has_line_of_sight(const Double3 &from, const Double3 &to) const {
        return detail::get_flag(kerf_terrain_has_line_of_sight, handle(), from.data(), to.data());
    }
};

} // namespace kerf

#endif

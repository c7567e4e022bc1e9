// A terrain that Kerf picks, Bullet collides with and OpenGL draws.
#pragma once

#include "shapes.hpp"

#include <btBulletDynamicsCommon.h>

#include <memory>

/// A bumpy bowl around the origin, so that nothing rolls away.
class Ground {
public:
    explicit Ground(KerfContext context) {
        std::vector<float> heights;
        for (uint32_t sample = 0; sample < SAMPLES * SAMPLES; ++sample) {
            const float x = float(sample % SAMPLES) * CELL - REACH, z = float(sample / SAMPLES) * CELL - REACH;
            const float slope = std::max(0.0f, std::hypot(x, z) - 3.5f);
            heights.push_back(0.06f * slope * slope + (0.04f + 0.1f * slope) * std::sin(1.1f * x) * std::cos(0.9f * z));
        }
        kerf::TerrainDesc desc(kerf::Grid(heights, SAMPLES));
        desc.cell_size[0] = desc.cell_size[1] = CELL;
        terrain = checked(kerf::Terrain::create(context, desc));
        surface = Surface::of(checked(terrain.create_mesh({0, 0, SAMPLES - 1, SAMPLES - 1})));

        const auto corner = [&](size_t index) { return to_vector(surface.vertices[surface.indices[index]].position); };
        for (size_t index = 0; index < surface.indices.size(); index += 3) {
            triangles_.addTriangle(corner(index), corner(index + 1), corner(index + 2));
        }
        shape_ = std::make_unique<btBvhTriangleMeshShape>(&triangles_, true);
        collider.setCollisionShape(shape_.get());
        collider.setWorldTransform(place());
        collider.setFriction(1);
    }

    static btTransform place() { return moved_to({-REACH, 0, -REACH}); }

    /// NaN beyond the terrain.
    double height_under(const Vector &point) const {
        const KerfHit hit = checked(terrain.surface(point.x() + REACH, point.z() + REACH));
        return kerf::is_hit(hit) ? hit.point[1] : NAN;
    }

    kerf::Terrain terrain;
    Surface surface;
    btCollisionObject collider;

private:
    static constexpr uint32_t SAMPLES = 37;
    static constexpr float CELL = 0.5f, REACH = CELL * (SAMPLES - 1) / 2;

    btTriangleMesh triangles_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
};

// A Kerf piece as a Bullet body.
#pragma once

#include "calls.hpp"
#include "vectors.hpp"

#include <btBulletDynamicsCommon.h>

#include <memory>

class Body {
public:
    /// `place` is where the piece's own space stands. Bullet pads each hull by `margin`, so the
    /// piece's hulls should be inset by as much. The body is in `world` while it lives.
    Body(btDynamicsWorld &world, kerf::Piece made, const btTransform &place, float margin)
        : piece(std::move(made)), world_(world) {
        const KerfMassInfo mass = timed("mass", [&] { return piece.mesh.mass(); });

        // Bullet wants a body's origin at its centre of mass, and its axes along those of its inertia.
        btMatrix3x3 inertia(0, 0, 0, 0, 0, 0, 0, 0, 0), axes;
        for (int row = 0; row < 3; ++row) inertia[row] = to_vector(mass.inertia + 3 * row) * DENSITY;
        inertia.diagonalize(axes, 1e-5f, 20);
        mesh_in_body_ = btTransform(axes, to_vector(mass.center)).inverse();
        for (const kerf::Hull &hull : piece.hulls) {
            const auto points = checked(hull.vertices());
            hulls_.push_back(std::make_unique<btConvexHullShape>(points.at(0).data(), int(points.size()), int(sizeof points[0])));
            hulls_.back()->setMargin(margin);
            shape_.addChildShape(mesh_in_body_, hulls_.back().get());
        }
        btRigidBody::btRigidBodyConstructionInfo info(float(mass.volume) * DENSITY, nullptr, &shape_,
                                                      {inertia[0][0], inertia[1][1], inertia[2][2]});
        info.m_startWorldTransform = place * mesh_in_body_.inverse();
        info.m_friction = 0.9f;
        info.m_angularDamping = 0.5f;
        info.m_linearSleepingThreshold = 0.1f;
        info.m_angularSleepingThreshold = 0.6f;
        body = std::make_unique<btRigidBody>(info);
        world.addRigidBody(body.get());
    }
    Body(const Body &) = delete;
    ~Body() { world_.removeRigidBody(body.get()); }

    btTransform place() const { return body->getWorldTransform() * mesh_in_body_; }
    Vector center() const { return body->getCenterOfMassPosition(); }

    kerf::Piece piece;
    std::unique_ptr<btRigidBody> body;

private:
    static constexpr float DENSITY = 700;

    btDynamicsWorld &world_;
    btTransform mesh_in_body_;
    std::vector<std::unique_ptr<btConvexHullShape>> hulls_;
    btCompoundShape shape_;
};

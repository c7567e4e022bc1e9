// A body that is drawn and picked.
#pragma once

#include "body.hpp"
#include "graphics.hpp"

struct Prop : Body {
    static constexpr float MARGIN = 0.004f;

    Prop(btDynamicsWorld &world, kerf::Piece made, const btTransform &place, Color paint)
        : Body(world, std::move(made), place, MARGIN), surface(Surface::of(piece.mesh)), color(paint) {}

    Surface surface;
    Color color;
    KerfInstance instance{};
};

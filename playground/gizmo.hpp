// Three arrows that move something along the axes.
#pragma once

#include "graphics.hpp"

class Gizmo {
public:
    static Vector axis(int number) { return btMatrix3x3::getIdentity()[number]; }
    static Vector handle(const Vector &at, int number) { return at + axis(number) * 0.25f; }

    /// Says whether the pixel is on a handle of the gizmo that stands `at` a point.
    bool grab(const Camera &camera, const Vector &at, Pixel pixel) {
        for (held_ = 2; held_ >= 0; --held_) {
            const Pixel tip = camera.pixel(handle(at, held_));
            if (std::hypot(tip.x - pixel.x, tip.y - pixel.y) < 12) break;
        }
        origin_ = at;
        if (held_ >= 0) reached_ = reach(camera.ray(pixel));
        return held_ >= 0;
    }

    /// How far the handle has moved since the last call.
    Vector pull(const KerfRay &ray) {
        if (held_ < 0) return {0, 0, 0};
        const float before = std::exchange(reached_, reach(ray));
        return axis(held_) * (reached_ - before);
    }

    void let_go() { held_ = -1; }

    static void render(const Camera &camera, const Vector &at) {
        for (int number = 0; number < 3; ++number) {
            const Pixel tip = camera.pixel(handle(at, number));
            const Color color = to_floats(axis(number) * 0.75f);
            draw_line(camera.pixel(at), tip, color);
            draw_box({tip.x - 6, tip.y - 6}, 12, 12, color);
        }
    }

private:
    /// Where along the held axis the ray passes closest.
    float reach(const KerfRay &ray) const {
        const Vector direction = to_vector(ray.direction), across = axis(held_) - direction * direction[held_];
        return (to_vector(ray.origin) - origin_).dot(across) / std::max(across.length2(), 0.01f);
    }

    int held_ = -1;
    Vector origin_{0, 0, 0};
    float reached_ = 0;
};

// One of the playground's scenes.
#pragma once

#include "lines.hpp"

#include <SDL.h>

constexpr float FRAME_SECONDS = 1.0f / 60;

class Room {
public:
    Room(KerfContext kerf, const Camera &view) : camera(view), context(kerf) {}
    virtual ~Room() = default;

    virtual std::string help() const = 0;
    virtual void render() const = 0;
    virtual void render_overlay() const {}
    virtual void add_lines(Lines &) const {}
    /// Advances by `FRAME_SECONDS`.
    virtual void step() {}

    // The left button.
    virtual void press(Pixel) {}
    virtual void drag(Pixel) {}
    virtual void release(Pixel) {}
    virtual void key(SDL_Keycode) {}

    Camera camera;

protected:
    KerfContext context;
};

// A flag in the wind, to pull and to tear.
#pragma once

#include "fabric.hpp"
#include "room.hpp"

#include <optional>

class Flagpole : public Room {
public:
    static constexpr uint32_t COLUMNS = 37, ROWS = 25;

    explicit Flagpole(KerfContext kerf) : Room(kerf, {{0.8f, 2.1f, 0}, 3.2f, 0.1f}) { hoist(); }

    std::string help() const override { return "drag the flag to pull it, and pull hard to tear it. r: a new flag"; }

    void press(Pixel at) override {
        const KerfClothHit hit = flag.raycast(camera.ray(at));
        if (kerf::is_hit(hit)) grip_ = hit;
    }
    void drag(Pixel at) override {
        if (grip_) checked(flag.cloth.drag(grip_->particle, to_floats(along(camera.ray(at), grip_->distance))));
    }
    void release(Pixel) override {
        if (grip_) checked(flag.cloth.end_drag(std::exchange(grip_, {})->particle));
    }
    void key(SDL_Keycode key) override {
        if (key == SDLK_r) hoist();
    }

    void step() override { flag.step(); }

    void render() const override {
        draw(pole_, {0.6f, 0.6f, 0.65f});
        draw(flag.surface, {0.85f, 0.25f, 0.2f});
    }

    void add_lines(Lines &lines) const override { lines.add(flag.cloth); }

    Fabric flag;

private:
    void hoist() {
        kerf::ClothSettings settings;
        settings.wind[0] = 7;
        settings.wind[2] = 1;
        settings.gust_strength = 0.3f;
        settings.tear_strain = 0.6f;
        kerf::ClothDesc desc;
        desc.settings = &settings;
        // Tethers would take the pull that is meant to tear it.
        desc.tethers = 0;
        flag = Fabric::hanging(context, {0, 2.7f, 0}, 1.5f, 1, COLUMNS, ROWS, desc);
        std::vector<uint32_t> at_the_pole;
        for (uint32_t row = 0; row < ROWS; ++row) at_the_pole.push_back(row * COLUMNS);
        checked(flag.cloth.set_pinned(at_the_pole));
        grip_.reset();
    }

    Surface pole_ = lathe({{0, 0}, {0.025f, 0}, {0.02f, 2.75f}, {0, 2.8f}}, 12);
    std::optional<KerfClothHit> grip_;
};

// Two panels of cloth, to place, to trim and to sew onto a mannequin.
#pragma once

#include "fabric.hpp"
#include "gizmo.hpp"
#include "room.hpp"

#include <numeric>

class FittingRoom : public Room {
public:
    static constexpr uint32_t COLUMNS = 23, ROWS = 29;

    explicit FittingRoom(KerfContext kerf) : Room(kerf, {{0, 1.1f, 0}, 2.3f, 0.15f, 0.7f}) {
        const kerf::Mesh body = body_.upload(context);
        colliders_.push_back(checked(kerf::Collider::create(context, kerf::ColliderDesc(body.handle()))));
        colliders_.push_back(checked(kerf::Collider::create(context, kerf::ColliderDesc(KERF_SHAPE_KIND_PLANE))));
        cut_out();
    }

    std::string help() const override {
        const std::string tools[] = {"move", "remove vertices", "remove edges"};
        return "m, v, e: " + tools[tool_] + ". s: separation is " + (separates_ ? "on" : "off") + ". enter: sew. r: start again";
    }

    void key(SDL_Keycode key) override {
        if (key == SDLK_m) tool_ = MOVE;
        if (key == SDLK_v) tool_ = REMOVE_VERTEX;
        if (key == SDLK_e) tool_ = REMOVE_EDGE;
        if (key == SDLK_s) separates_ = !separates_;
        if (key == SDLK_r) cut_out();
        if (key == SDLK_RETURN && frames_since_sewing_ < 0) sew();
    }

    void press(Pixel at) override {
        if (tool_ == MOVE && gizmo_.grab(camera, gizmo_place(), at)) return;
        KerfClothHit nearest{};
        for (size_t number = 0; number < panels.size(); ++number) {
            const KerfClothHit hit = panels[number].raycast(camera.ray(at));
            if (!kerf::is_hit(hit)) continue;
            if (kerf::is_hit(nearest) && nearest.distance < hit.distance) continue;
            nearest = hit;
            chosen_ = number;
        }
        if (kerf::is_hit(nearest) && tool_ != MOVE) remove(nearest);
    }

    void drag(Pixel at) override {
        Fabric &panel = panels[chosen_];
        panel.offset += gizmo_.pull(camera.ray(at));
        checked(panel.cloth.set_transform(kerf::translation(to_doubles(panel.offset))));
    }

    void release(Pixel) override { gizmo_.let_go(); }

    void step() override {
        if (frames_since_sewing_ >= 0 && ++frames_since_sewing_ == 45) checked(panels[0].cloth.set_settings(settings()));
        for (Fabric &panel : panels) panel.step();
    }

    void render() const override {
        draw(body_, {0.85f, 0.8f, 0.72f});
        const Color colors[] = {{0.25f, 0.5f, 0.8f}, {0.3f, 0.65f, 0.6f}, {0.9f, 0.6f, 0.25f}};
        for (size_t number = 0; number < panels.size(); ++number) {
            draw(panels[number].surface, colors[std::min<size_t>(number, 2)], moved_to(panels[number].offset));
        }
    }

    void add_lines(Lines &lines) const override {
        for (const Fabric &panel : panels) lines.add(panel.cloth, moved_to(panel.offset));
    }

    void render_overlay() const override {
        if (tool_ == MOVE) Gizmo::render(camera, gizmo_place());
    }

    Vector gizmo_place() const {
        const KerfBounds bounds = checked(panels[chosen_].cloth.info()).bounds;
        return panels[chosen_].offset + (to_vector(bounds.min) + to_vector(bounds.max)) / 2;
    }

    /// The front, the back until it is sewn on, and the scraps.
    std::vector<Fabric> panels;

private:
    static kerf::ClothSettings settings() {
        kerf::ClothSettings settings;
        settings.damping = 3;
        return settings;
    }

    static std::vector<uint32_t> top_row() {
        std::vector<uint32_t> particles(COLUMNS);
        std::iota(particles.begin(), particles.end(), 0u);
        return particles;
    }

    void cut_out() {
        const kerf::ClothSettings calm = settings();
        kerf::ClothDesc desc;
        desc.settings = &calm;
        panels.clear();
        for (const float z : {0.35f, -0.2f}) {
            panels.push_back(Fabric::hanging(context, {-0.28f, 1.53f, z}, 0.56f, 0.72f, COLUMNS, ROWS, desc));
            checked(panels.back().cloth.set_pinned(top_row()));
            checked(panels.back().cloth.set_colliders(colliders_));
        }
        chosen_ = 0;
        frames_since_sewing_ = -1;
    }

    void remove(const KerfClothHit &hit) {
        kerf::Cloth &cloth = panels[chosen_].cloth;
        timed("cloth remove", [&] {
            return tool_ == REMOVE_EDGE ? cloth.remove(KERF_CLOTH_ELEMENT_EDGE, hit.edge)
                                        : cloth.remove(KERF_CLOTH_ELEMENT_PARTICLE, {hit.particle});
        });
        if (!separates_) return;
        for (kerf::Cloth &scrap : timed("cloth detach", [&] { return cloth.detach(); })) {
            panels.push_back({std::move(scrap), panels[chosen_].offset});
        }
    }

    /// Joins the shoulders and the sides, and leaves holes for the neck and the arms.
    void sew() {
        kerf::Cloth &garment = panels[0].cloth;
        const uint32_t back = checked(garment.info()).particle_count;
        for (const size_t number : {0, 1}) checked(panels[number].cloth.set_pinned(top_row(), false));
        timed("cloth merge", [&] { return garment.merge(panels[1].cloth); });
        panels.erase(panels.begin() + 1);

        const auto masses = panels[0].per_particle<float>(KERF_CLOTH_DATA_MASSES);
        std::vector<std::array<uint32_t, 2>> pairs;
        for (uint32_t particle = 0; particle < COLUMNS * ROWS; ++particle) {
            const uint32_t row = particle / COLUMNS, inset = std::min(particle % COLUMNS, COLUMNS - 1 - particle % COLUMNS);
            const bool is_on_a_seam = row == 0 ? inset < 8 : inset == 0 && row > 8;
            const bool is_left = masses.at(particle) > 0 && masses.at(back + particle) > 0;
            if (is_on_a_seam && is_left) pairs.push_back({particle, back + particle});
        }
        kerf::ClothSewDesc seams;
        seams.set_pairs(pairs);
        seams.speed = 1;
        timed("cloth sew", [&] { return garment.sew(seams); });
        // It floats while the stitches pull shut.
        kerf::ClothSettings weightless = settings();
        weightless.gravity[1] = 0;
        checked(garment.set_settings(weightless));
        chosen_ = 0;
        frames_since_sewing_ = 0;
    }

    enum Tool { MOVE, REMOVE_VERTEX, REMOVE_EDGE } tool_ = MOVE;
    bool separates_ = false;
    size_t chosen_ = 0;
    int frames_since_sewing_ = -1;
    Gizmo gizmo_;
    Surface body_ = mannequin();
    std::vector<kerf::Collider> colliders_;
};

// A doll that runs in a skirt and a cape, each dressed in one call.
#pragma once

#include "room.hpp"
#include "shapes.hpp"

#include <algorithm>
#include <numeric>

class Catwalk : public Room {
public:
    struct Worn {
        kerf::Garment garment;
        Surface surface;
    };

    explicit Catwalk(KerfContext kerf) : Room(kerf, {{0, 0.95f, 0}, 3, 0.15f}), body_(doll(kerf)), skin_(Surface::of(body_)) {
        skirt = wear(weave(96, 48, [](float u, float v) {
            const float angle = SIMD_2_PI * std::fmod(u, 1.0f), flare = (0.17f + 0.012f * std::cos(16 * angle)) * v;
            return Vector((0.15f + flare) * std::sin(angle), 1.04f - 0.58f * v, (0.18f + flare) * std::cos(angle));
        }));
        cape = wear(weave(40, 60, [](float u, float v) {
            const float angle = 2.4f * (u - 0.5f), radius = 0.12f + 0.24f * std::sqrt(v);
            return Vector(-radius * std::cos(angle), 1.48f - 0.8f * v, radius * std::sin(angle));
        }));
        checked(kerf::set_group({skirt.garment.cloth.handle(), cape.garment.cloth.handle()}));
    }

    std::string help() const override { return "space: run or stand    b: fade between cloth and skin    zoom out for lower detail"; }

    void key(SDL_Keycode key) override {
        is_running_ ^= key == SDLK_SPACE;
        shows_cloth_ ^= key == SDLK_b;
    }

    void step() override {
        pace_ = std::clamp(pace_ + (is_running_ ? 2 : -2) * FRAME_SECONDS, 0.0f, 1.0f);
        weight_ = std::clamp(weight_ + (shows_cloth_ ? 2 : -2) * FRAME_SECONDS, 0.0f, 1.0f);
        way_ += 2.5f * pace_ * FRAME_SECONDS;
        const float swing = 0.55f * pace_ * std::sin(clock_ += 7 * FRAME_SECONDS);
        for (const size_t joint : {TRUNK, LEFT_LEG, RIGHT_LEG}) {
            const btQuaternion turn(Vector(0, 0, 1), joint == TRUNK ? 0 : joint == LEFT_LEG ? swing : -swing);
            (btTransform(turn, {0, 0.9f, 0}) * moved_to({0, -0.9f, 0})).getOpenGLMatrix(matrices_[joint].data());
        }
        checked(body_.read_posed_vertices(kerf::PoseDesc(matrices_), vertex_layout(), skin_.vertices));
        for (Worn *worn : {&skirt, &cape}) {
            kerf::Cloth &cloth = worn->garment.cloth;
            checked(cloth.set_view(camera.distance));
            checked(cloth.set_blend(weight_));
            checked(cloth.set_transform(to_kerf(moved_to({way_, 0, 0}))));
            checked(cloth.set_pose(matrices_));
        }
        timed("cloth step", [&] { return kerf::step({skirt.garment.cloth.handle(), cape.garment.cloth.handle()}, FRAME_SECONDS); });
        for (Worn *worn : {&skirt, &cape}) {
            timed("cloth read", [&] { return worn->garment.detail.read_vertices(vertex_layout(), worn->surface.vertices); });
        }
    }

    void render() const override {
        draw(skin_, {0.85f, 0.78f, 0.65f});
        draw(skirt.surface, {0.25f, 0.45f, 0.85f});
        draw(cape.surface, {0.85f, 0.25f, 0.2f});
    }

    void add_lines(Lines &lines) const override {
        for (const Worn *worn : {&skirt, &cape}) lines.add(worn->garment.cloth);
    }

    Worn skirt, cape;

private:
    enum Joint : uint16_t { TRUNK, LEFT_LEG, RIGHT_LEG, JOINT_COUNT };

    /// It faces along X.
    static kerf::Mesh doll(KerfContext context) {
        struct Skinned : Vertex {
            uint16_t joint;
            float weight;
        };
        const Surface trunk = lathe({{0, 0.82f}, {0.14f, 0.9f}, {0.12f, 1.08f}, {0.15f, 1.38f}, {0.05f, 1.48f}, {0.1f, 1.58f}, {0.09f, 1.7f}, {0, 1.75f}}, 16);
        const Surface leg = lathe({{0, 0}, {0.05f, 0.02f}, {0.07f, 0.85f}, {0, 0.95f}}, 12);
        std::vector<Skinned> vertices;
        for (const Joint joint : {TRUNK, LEFT_LEG, RIGHT_LEG}) {
            for (Vertex vertex : (joint == TRUNK ? trunk : leg).vertices) {
                vertex.position[2] += joint == TRUNK ? 0 : joint == LEFT_LEG ? 0.08f : -0.08f;
                vertices.push_back({vertex, joint, 1});
            }
        }
        std::vector<uint32_t> indices(vertices.size());
        std::iota(indices.begin(), indices.end(), 0u);
        const auto layout = kerf::VertexLayout<Skinned>()
                                .add(KERF_ATTRIBUTE_POSITION, &Skinned::position)
                                .add(KERF_ATTRIBUTE_NORMAL, &Skinned::normal)
                                .add(KERF_ATTRIBUTE_JOINTS, &Skinned::joint)
                                .add(KERF_ATTRIBUTE_WEIGHTS, &Skinned::weight);
        return checked(kerf::Mesh::create(context, layout, vertices, indices));
    }

    /// A grid of so many cells. Its normals are left to Kerf.
    template <class Place>
    static Surface weave(uint32_t columns, uint32_t rows, Place place) {
        Surface surface;
        for (uint32_t row = 0; row <= rows; ++row) {
            for (uint32_t column = 0; column <= columns; ++column) {
                const uint32_t at = uint32_t(surface.vertices.size()), below = at + columns + 1;
                surface.vertices.push_back({to_floats(place(float(column) / float(columns), float(row) / float(rows))), {}});
                if (row < rows && column < columns) surface.indices.insert(surface.indices.end(), {at, below, below + 1, at, below + 1, at + 1});
            }
        }
        return surface;
    }

    Worn wear(const Surface &surface) const {
        const auto positions = kerf::VertexLayout<Vertex>().add(KERF_ATTRIBUTE_POSITION, &Vertex::position);
        const kerf::Mesh mesh = checked(kerf::Mesh::create(context, positions, surface.vertices, surface.indices));
        return {checked(kerf::Garment::dress(context, kerf::DressDesc(mesh, body_))), surface};
    }

    kerf::Mesh body_;
    Surface skin_;
    std::vector<kerf::Compound::Matrix> matrices_{JOINT_COUNT};
    float clock_ = 0, pace_ = 0, weight_ = 1, way_ = 0;
    bool is_running_ = true, shows_cloth_ = true;
};

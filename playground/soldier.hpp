// A character of several meshes, who marks time until he loses a leg.
#pragma once

#include "graphics.hpp"

#include <algorithm>

class Soldier {
public:
    enum Joint : uint32_t { HIPS, HEAD, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, JOINT_COUNT };
    static constexpr Color COLOR{0.55f, 0.6f, 0.68f};

    Soldier(KerfContext context, const Vector &at) : place(moved_to(at)) {
        const Surface trunk = lathe({{0, 0.85f}, {0.23f, 0.88f}, {0.19f, 1.1f}, {0.27f, 1.42f}, {0.08f, 1.51f},
                                     {0.08f, 1.62f}, {0.15f, 1.67f}, {0.16f, 1.82f}, {0, 1.9f}},
                                    14, 0.75f);
        std::vector<kerf::Mesh> skins;
        skins.push_back(skinned(context, trunk, HEAD, [](float y) { return std::clamp((y - 1.45f) * 5, 0.0f, 1.0f); }));
        // Limbs are skin, not attachments: a joint that moves no skin never leaves its parent.
        for (const Joint joint : {LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG}) {
            Surface shape = joint < LEFT_LEG ? limb(0.075f, 0.72f) : limb(0.1f, 0.97f);
            for (Vertex &vertex : shape.vertices) vertex.position = to_floats(to_vector(vertex.position) + pivot(joint));
            skins.push_back(skinned(context, shape, joint, [](float) { return 1.0f; }));
        }
        const kerf::Mesh helmet = lathe({{0, 1.8f}, {0.22f, 1.8f}, {0.16f, 1.86f}, {0.1f, 1.97f}, {0, 2.04f}}, 12).upload(context);
        std::vector<kerf::Part> parts(skins.begin(), skins.end());
        parts.emplace_back(helmet, HEAD);
        const std::vector<uint32_t> parents{KERF_NO_JOINT, HIPS, HIPS, HIPS, HIPS, HIPS};
        kerf::CompoundDesc desc;
        desc.set_parts(parts);
        desc.set_parents(parents);
        become(checked(kerf::Compound::create(context, desc)));
    }

    /// Whether this piece of him can go on marching.
    static bool can_stand(const kerf::Compound &piece) {
        const KerfCompoundInfo info = checked(piece.info());
        const std::vector<KerfCompoundJoint> joints = checked(piece.joints());
        return info.root_joint == HIPS && joints.at(LEFT_LEG).is_owned && joints.at(RIGHT_LEG).is_owned;
    }

    void become(kerf::Compound piece) {
        compound = std::move(piece);
        mesh_ = whole_mesh(compound);
        surface = Surface::of(mesh_);
        step(0);
    }

    void step(float seconds) {
        const float swing = std::sin(clock_ += 4 * seconds);
        const btQuaternion turns[JOINT_COUNT] = {{0, 0, 0}, {0.4f * swing, 0, 0}, {0, 0.5f * swing, 0.6f}, {0, -0.5f * swing, -0.6f},
                                                 {0, -0.4f * swing, 0}, {0, 0.4f * swing, 0}};
        for (uint32_t joint = 0; joint < JOINT_COUNT; ++joint) {
            const Vector about = pivot(Joint(joint));
            (btTransform(turns[joint], about) * moved_to(-about)).getOpenGLMatrix(matrices_[joint].data());
        }
        timed("pose", [&] { return mesh_.read_posed_vertices(pose(), vertex_layout(), surface.vertices); });
    }

    kerf::PoseDesc pose() const { return kerf::PoseDesc(matrices_); }

    btTransform place;
    kerf::Compound compound;
    Surface surface;

private:
    static Vector pivot(Joint joint) {
        const Vector pivots[] = {{0, 1, 0}, {0, 1.55f, 0}, {0.24f, 1.42f, 0}, {-0.24f, 1.42f, 0}, {0.12f, 0.95f, 0}, {-0.12f, 0.95f, 0}};
        return pivots[joint];
    }

    /// It hangs from the origin.
    static Surface limb(float radius, float length) {
        return lathe({{0, -length}, {0.8f * radius, -length}, {0.7f * radius, 0.1f - length}, {radius, 0}, {0, radius}}, 10);
    }

    /// `share` gives the joint's weight at a height. The hips have the rest.
    static kerf::Mesh skinned(KerfContext context, const Surface &shape, Joint joint, float (*share)(float)) {
        struct Skinned : Vertex {
            std::array<uint16_t, 4> joints;
            std::array<float, 4> weights;
        };
        std::vector<Skinned> vertices;
        for (const Vertex &vertex : shape.vertices) {
            const float weight = share(vertex.position[1]);
            vertices.push_back({vertex, {HIPS, uint16_t(joint)}, {1 - weight, weight}});
        }
        const auto layout = kerf::VertexLayout<Skinned>()
                                .add(KERF_ATTRIBUTE_POSITION, &Skinned::position)
                                .add(KERF_ATTRIBUTE_NORMAL, &Skinned::normal)
                                .add(KERF_ATTRIBUTE_JOINTS, &Skinned::joints)
                                .add(KERF_ATTRIBUTE_WEIGHTS, &Skinned::weights);
        return checked(kerf::Mesh::create(context, layout, vertices, shape.indices));
    }

    kerf::Mesh mesh_;
    std::vector<kerf::Compound::Matrix> matrices_{JOINT_COUNT};
    float clock_ = 0;
};

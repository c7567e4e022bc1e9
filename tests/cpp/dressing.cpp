#include "test.hpp"

namespace {

using Pose = std::vector<std::array<float, 16>>;

Pose moved(float x, size_t joints = 1) {
    return Pose(joints, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1});
}

// A post 2 m high, on one joint.
kerf::Mesh post(const kerf::Context &context) {
    struct Skinned {
        Vec3 position;
        uint8_t joint;
        float weight;
    };
    const auto layout = kerf::VertexLayout<Skinned>()
                            .add(KERF_ATTRIBUTE_POSITION, &Skinned::position)
                            .add(KERF_ATTRIBUTE_JOINTS, &Skinned::joint)
                            .add(KERF_ATTRIBUTE_WEIGHTS, &Skinned::weight);
    std::vector<Skinned> vertices;
    for (const Vec3 &at : box_corners) vertices.push_back({{0.4f * at.x, at.y, 0.1f * at.z}, 0, 1});
    return MUST(kerf::Mesh::create(context, layout, vertices, box_indices));
}

// 20 by 20 vertices behind the post, from the top down.
kerf::Mesh cape(const kerf::Context &context) {
    std::vector<Vec3> points;
    std::vector<uint32_t> indices;
    for (uint32_t at = 0; at < 400; ++at) {
        const uint32_t row = at / 20, column = at % 20;
        points.push_back({0.02f * float(column), 1.6f - 0.05f * float(row), -0.06f});
        if (row < 19 && column < 19) {
            indices.insert(indices.end(), {at, at + 1, at + 21, at, at + 21, at + 20});
        }
    }
    return MUST(kerf::Mesh::create(context, position_layout(), points, indices));
}

Vec3 drawn(const kerf::Garment &garment, size_t vertex) {
    std::vector<Vec3> vertices(400);
    MUST(garment.detail.read_vertices(position_layout(), vertices));
    return vertices.at(vertex);
}

} // namespace

TEST(a_dressed_cape_follows_its_body_and_is_loaded_again) {
    const kerf::Mesh body = post(context), worn = cape(context);
    kerf::DressDesc desc(worn, body);
    desc.particle_count = 80;
    const kerf::Garment first = MUST(kerf::Garment::dress(context, desc));
    kerf::Garment garment = MUST(kerf::Garment::load(context, MUST(first.save())));
    CHECK(MUST(garment.cloth.info()).particle_count == 80);
    MUST(kerf::set_group({first.cloth.handle(), garment.cloth.handle()}));
    MUST(kerf::set_group({garment.cloth.handle()}));
    MUST(garment.cloth.set_view(25));
    MUST(garment.cloth.set_blend(0));
    MUST(garment.cloth.set_pose(moved(3)));
    MUST(garment.cloth.step(0.02f));
    CHECK(MUST(garment.cloth.info()).level_of_detail == 2);
    CHECK(is_near(drawn(garment, 380).x, 3, 1e-3) && is_near(drawn(garment, 380).y, 0.65, 1e-3));

    CHECK(MUST(garment.detail.follow_cuts()).vertex_count == 400);
    std::vector<uint32_t> indices(6 * 19 * 19), origins(400);
    MUST(garment.detail.read_indices(indices));
    MUST(garment.detail.read_origins(origins));
    CHECK(indices[2] == 21 && origins[399] == 399);
    desc.body = worn;
    CHECK(fails(kerf::Garment::dress(context, desc), KERF_STATUS_INVALID_ARGUMENT, "no skin"));
}

TEST(each_step_of_dressing_is_a_call) {
    const kerf::Mesh body = post(context), worn = cape(context);
    CHECK(MUST(MUST(worn.create_proxy(50)).info()).vertex_count == 50);
    const kerf::Mesh skinned = MUST(worn.transfer_weights(body));
    std::vector<std::array<float, 2>> limits(400);
    MUST(worn.find_holds(body, limits));
    CHECK(limits[10][0] == 0 && limits[390][0] > 0.5f);
    const std::vector<KerfBoneCapsule> capsules = MUST(body.fit_capsules());
    CHECK(!capsules.empty() && capsules[0].start_radius > 0.1f);
    kerf::DressDesc desc(skinned, body);
    desc.set_capsules(capsules);
    CHECK(is_near(drawn(MUST(kerf::Garment::dress(context, desc)), 0).y, 1.6));
}

TEST(a_chain_swings_down_and_its_tip_is_attached) {
    const std::vector<KerfChainJoint> joints = {{0, 1, {0, 0, 0}}, {1, 0, {1, 0, 0}}};
    kerf::ChainsDesc desc;
    desc.set_joints(joints);
    kerf::Cloth chain = MUST(kerf::Cloth::create_chains(context, desc));
    MUST(chain.set_pose(moved(0, 2)));
    for (int frame = 0; frame < 120; ++frame) MUST(chain.step(0.1f));
    KerfChainPose poses[2];
    CHECK(MUST(chain.chain_poses(poses)) == 2);
    CHECK(is_near(poses[1].position[1], -1, 0.01) && is_near(poses[0].rotation[2], -0.707, 0.02));

    kerf::ColliderDesc ball;
    ball.kind = KERF_SHAPE_KIND_SPHERE;
    ball.center[1] = -1;
    ball.radius = 0.1f;
    const kerf::Collider hand = MUST(kerf::Collider::create(context, ball));
    MUST(chain.attach(hand));
    MUST(chain.attach(hand, {2}));
    std::vector<uint32_t> pinned(3);
    MUST(chain.read_data(KERF_CLOTH_DATA_PINNED, pinned));
    CHECK(pinned == std::vector<uint32_t>{0, 1, 1});
}

#include "test.hpp"

namespace {

// A level metre of 3 by 3 particles, in a vacuum.
kerf::Cloth sheet(const kerf::Context &context, float height = 0) {
    kerf::ClothSettings settings;
    settings.damping = settings.air_density = 0;
    kerf::ClothDesc desc(
        KerfClothGrid{{0, height, 0}, {1, 0, 0}, {0, 0, 1}, 3, 3, KERF_WINDING_STANDARD});
    desc.settings = &settings;
    return MUST(kerf::Cloth::create(context, desc));
}

Vec3 particle(const kerf::Cloth &cloth, size_t number) {
    std::vector<Vec3> positions(MUST(cloth.info()).particle_count);
    MUST(cloth.read_data(KERF_CLOTH_DATA_POSITIONS, positions));
    return positions.at(number);
}

} // namespace

TEST(cloths_fall_and_roll_back) {
    kerf::Cloth cloths[] = {sheet(context), sheet(context)};
    kerf::Cloth &loose = cloths[0], &held = cloths[1];
    const auto rider = MUST(kerf::ClothDetail::create(loose, box(context)));
    MUST(held.set_pinned({0, 2}));
    MUST(held.move(std::vector<KerfClothMove>{{0, {0, 0.01f, 0}}}));
    std::vector<uint8_t> state;
    MUST(loose.save(state));
    MUST(kerf::step(cloths, 0.1f));
    const float fallen = particle(loose, 4).y;
    CHECK(is_near(fallen, -9.81 * 0.01 / 2, 2e-3) && is_near(particle(held, 0).y, 0.01));

    std::vector<Vec3> vertices(9);
    MUST(loose.read_vertices(position_layout(), vertices));
    CHECK(vertices[4].y == fallen);
    MUST(rider.read_vertices(position_layout(), vertices));
    CHECK(is_near(vertices[0].y, fallen, 1e-4));

    MUST(loose.restore(state));
    MUST(loose.step(0.1f));
    CHECK(particle(loose, 4).y == fallen);
    MUST(loose.reset());
    CHECK(particle(loose, 4).y == 0);
    MUST(loose.drag(4, {0.5f, 0.2f, 0.5f}));
    MUST(loose.step(0.1f));
    MUST(loose.end_drag(4));
    CHECK(particle(loose, 4).y > 0.1f);
}

TEST(a_cloth_takes_a_fabric_settings_and_a_place) {
    kerf::Cloth cloth = sheet(context);
    kerf::ClothMaterial denim;
    MUST(kerf::set_preset(denim, KERF_FABRIC_DENIM));
    MUST(cloth.set_material(denim));
    MUST(cloth.paint(KERF_PAINT_MASS, std::vector<float>(9, 2)));
    CHECK(is_near(MUST(cloth.info()).mass, 2.0 * MUST(cloth.material()).density));
    CHECK(MUST(cloth.material()).density == 0.4f && !kerf::set_preset(denim, 99));

    KerfClothSettings settings = MUST(cloth.settings());
    settings.gravity[1] = 0;
    MUST(cloth.set_settings(settings));
    MUST(cloth.teleport(kerf::translation({50, 0, 0})));
    // The frame after a teleport shows the velocity that the cloth arrived with: none.
    for (int frame = 0; frame < 2; frame++) MUST(cloth.step(0.1f));
    CHECK(is_near(particle(cloth, 0).x, 0));
    MUST(cloth.set_transform(kerf::translation({50.25, 0, 0})));
    MUST(cloth.step(0.1f));
    // It lags behind its space.
    CHECK(particle(cloth, 0).x < -0.01f && particle(cloth, 0).x > -0.26f);
}

TEST(a_cloth_rides_a_skeleton) {
    kerf::Cloth cloth = sheet(context);
    const std::vector<uint8_t> joints(9, 1);
    const std::vector<float> ones(9, 1), zeros(9, 0);
    kerf::ClothSkinDesc skin;
    skin.joint_count = 2;
    skin.joints = kerf::Stream(joints);
    skin.weights = kerf::Stream(ones);
    MUST(cloth.bind_skin(skin));
    MUST(cloth.paint(KERF_PAINT_MAX_DISTANCE, zeros));
    const float pose[2][16] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.5f, 0, 1}};
    MUST(cloth.set_pose(pose));
    MUST(cloth.step(0.1f));
    CHECK(is_near(particle(cloth, 8).y, 0.5, 1e-3));
    MUST(cloth.unbind_skin());
    CHECK(!cloth.set_pose(pose));
}

TEST(a_cloth_is_cut_merged_and_sewn) {
    kerf::Cloth cloth = sheet(context);
    MUST(cloth.split({3, 4, 5}));
    const auto parts = MUST(cloth.detach());
    CHECK(parts.size() == 1 && MUST(parts[0].info()).particle_count == 6);
    const uint32_t first_merged = MUST(cloth.info()).particle_count;
    MUST(cloth.merge(parts[0]));
    CHECK(is_near(MUST(cloth.info()).mass, MUST(cloth.material()).density));

    kerf::Cloth pair = sheet(context);
    MUST(pair.merge(sheet(context, 0.1f)));
    const std::array<uint32_t, 2> pairs[] = {{0, 9}, {2, 11}};
    kerf::ClothSewDesc seam;
    seam.set_pairs(pairs);
    MUST(pair.sew(seam));
    CHECK(MUST(pair.info()).stitch_count == 2 && first_merged == 12);
    const uint32_t near_edge[] = {6, 8}, far_edge[] = {15, 17};
    seam = {};
    seam.set_borders(near_edge, far_edge);
    MUST(pair.sew(seam));
    CHECK(MUST(pair.info()).stitch_count == 5);

    CHECK(fails(pair.remove(KERF_CLOTH_ELEMENT_EDGE, {0}), KERF_STATUS_INVALID_ARGUMENT, "two"));
    MUST(pair.remove(KERF_CLOTH_ELEMENT_TRIANGLE, {1}));
    std::vector<uint16_t> indices(MUST(pair.info()).index_count);
    MUST(pair.read_indices(indices));
    CHECK(indices[3] == indices[4] && indices[0] != indices[1]);
}

TEST(colliders_hold_a_cloth_up) {
    kerf::Cloth cloth = sheet(context, 0.02f);
    kerf::Collider ground =
        MUST(kerf::Collider::create(context, kerf::ColliderDesc(KERF_SHAPE_KIND_PLANE)));
    MUST(cloth.set_colliders({ground}));
    MUST(cloth.step(0.1f));
    CHECK(is_near(particle(cloth, 4).y, 0, 0.01));
    CHECK(MUST(cloth.overlap()).inside_particle_count == 0);
    MUST(ground.set_transform(kerf::translation({0, 0.1, 0})));
    MUST(cloth.step(0.1f));
    CHECK(particle(cloth, 4).y > 0.09f);
    MUST(ground.teleport());
    MUST(ground.set_friction(0));
    CHECK(fails(ground.set_friction(-1), KERF_STATUS_INVALID_ARGUMENT, "friction"));

    // A skinned triangle lifts the cloth: first by its vertices, then by its joint.
    std::vector<Vec3> corners = {{-9, 0, -9}, {0, 0, 9}, {9, 0, -9}};
    const uint8_t joints[3] = {};
    const float weights[] = {1, 1, 1};
    const KerfVertexStream streams[] = {{KERF_ATTRIBUTE_POSITION, 0, kerf::Stream(corners)},
                                        {KERF_ATTRIBUTE_JOINTS, 0, kerf::Stream(joints)},
                                        {KERF_ATTRIBUTE_WEIGHTS, 0, kerf::Stream(weights)}};
    kerf::MeshDesc desc;
    desc.set_streams(streams);
    const kerf::Mesh triangle = MUST(kerf::Mesh::create(context, desc));
    kerf::Collider lift = MUST(kerf::Collider::create(context, kerf::ColliderDesc(triangle)));
    cloth = sheet(context, 0.02f);
    MUST(cloth.set_colliders({lift}));
    MUST(cloth.step(0.1f));
    for (Vec3 &corner : corners) corner.y = 0.1f;
    MUST(lift.set_vertices(corners));
    MUST(cloth.step(0.1f));
    CHECK(particle(cloth, 4).y > 0.09f);
    const float raised[1][16] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.4f, 0, 1}};
    MUST(lift.set_pose(raised));
    MUST(cloth.step(0.1f));
    CHECK(particle(cloth, 4).y > 0.39f);
}

TEST(a_cloth_is_picked_and_slashed) {
    kerf::Cloth cloth = sheet(context);
    const KerfClothHit hit = MUST(cloth.raycast(kerf::ray({0.45, 2, 0.52}, {0, -1, 0})));
    CHECK(kerf::is_hit(hit) && hit.particle == 4 && is_near(hit.distance, 2));
    kerf::Blade blade = MUST(kerf::Blade::create(context));
    MUST(blade.move({-1, -1, 0.49}, {-1, 1, 0.49}));
    MUST(blade.move({2, -1, 0.49}, {2, 1, 0.49}));
    MUST(cloth.cut(blade));
    CHECK(MUST(cloth.detach()).size() == 1);
}

#include "test.hpp"

TEST(a_terrain_is_picked_and_edited) {
    const std::vector<uint16_t> slope = {0, 1, 2, 0, 1, 2};
    kerf::Terrain terrain = MUST(kerf::Terrain::create(context, kerf::TerrainDesc({slope, 3})));
    CHECK(MUST(terrain.info()).cells_x == 2 && MUST(terrain.info()).cells_z == 1);
    CHECK(is_near(MUST(terrain.surface(1.5, 0.5)).point[1], 1.5));
    const kerf::Double3 feet[] = {{1.5, 7, 0.5}, {-1, 0, 0}};
    double ground[2];
    MUST(terrain.sample_heights(feet, ground, -9));
    CHECK(is_near(ground[0], 1.5) && ground[1] == -9);
    CHECK(is_near(MUST(terrain.raycast(kerf::ray({0.25, 5, 0.5}, {0, -9, 0}))).distance, 4.75));
    CHECK(is_near(MUST(MUST(terrain.create_mesh({0, 0, 2, 1})).mass()).area, 2 * std::sqrt(2.0)));

    CHECK(MUST(terrain.has_line_of_sight({0, 3, 0.5}, {2, 3, 0.5})));
    const float ridge[] = {9, 9};
    MUST(terrain.set_heights(1, 0, {ridge, 1}));
    CHECK(!MUST(terrain.has_line_of_sight({0, 3, 0.5}, {2, 3, 0.5})));
    std::array<float, 3> row;
    MUST(terrain.read_heights({0, 1, 3, 1}, row));
    CHECK(row == std::array<float, 3>{0, 9, 2});

    const uint8_t solid[] = {1, 0};
    MUST(terrain.set_holes(0, 0, {solid, 2}, true));
    struct Probe {
        KerfRay ray;
        KerfHit hit;
    } probes[] = {{kerf::ray({0.5, 20, 0.5}, {0, -1, 0}), {}},
                  {kerf::ray({1.5, 20, 0.5}, {0, -1, 0}), {}}};
    MUST(terrain.raycast_batch({probes, &Probe::ray}, {probes, &Probe::hit}));
    CHECK(is_near(probes[0].hit.distance, 15.5) && !kerf::is_hit(probes[1].hit));
    CHECK(terrain.raycast_batch({probes, &Probe::ray}, {}).status() ==
          KERF_STATUS_BUFFER_TOO_SMALL);
}

TEST(a_mesh_tree_is_picked_and_refitted) {
    kerf::MeshTree tree = MUST(kerf::MeshTree::create(box(context)));
    const KerfRay rays[] = {kerf::ray({0.3, 1.1, -1}, {0, 0, 1})};
    CHECK(MUST(tree.info()).triangle_count == 12 &&
          is_near(MUST(tree.raycast(rays[0])).distance, 1));
    const auto through = MUST(tree.raycast_all(rays[0]));
    CHECK(through.size() == 2 && is_near(through[1].distance, 4));
    CHECK(MUST(tree.contains({0.5, 1, 1})) && !MUST(tree.contains({2, 1, 1})));
    CHECK(is_near(MUST(tree.closest_point({4, 6, 1})).distance, 5));

    std::vector<Vec3> moved = box_corners;
    for (Vec3 &corner : moved) corner.z += 2;
    MUST(tree.refit(moved, std::vector<Vec3>(8, {0, 1, 0})));
    KerfHit hits[1];
    MUST(tree.raycast_batch(rays, hits));
    CHECK(is_near(hits[0].distance, 3) && is_near(hits[0].smooth_normal[1], 1));
    MUST(tree.refit(box_corners));
    CHECK(!MUST(tree.contains({0.5, 1, 4})));
}

TEST(a_scene_is_picked_through_a_camera) {
    // With identity matrices the camera sees X and Y from -1 to 1, and Z from 0 to 1.
    kerf::CameraDesc camera;
    MUST(kerf::set_preset(camera, KERF_CAMERA_PRESET_DIRECT3D));
    camera.viewport[2] = camera.viewport[3] = 100;
    CHECK(is_near(MUST(camera.pixel({0.5, 0.5, 0.5})).y, 25));
    const KerfRay rays[] = {MUST(camera.ray(50, 50))};

    kerf::ShapeDesc ball;
    ball.radius = 0.1;
    ball.transform = kerf::translation({0, 0, 0.5});
    CHECK(is_near(MUST(ball.raycast(rays[0])).distance, 0.4));
    kerf::Scene scene = MUST(kerf::Scene::create(context));
    const KerfInstance first[] = {MUST(scene.add(ball, 1, 11))};
    const KerfInstance wall =
        MUST(scene.add(kerf::ShapeDesc(MUST(kerf::Hull::around(context, box_corners))), 1, 22));
    MUST(scene.set_transform(wall, kerf::translation({-0.5, -1, 0.8})));
    MUST(scene.optimize());
    CHECK(MUST(scene.pick(camera, 50, 50)).user == 11 &&
          MUST(scene.pick(camera, 50, 10)).user == 22);
    CHECK(MUST(scene.select(camera, {0, 0, 100, 100}, KERF_SELECT_MODE_ENCLOSED)).at(0).user == 11);

    const KerfTransform nudged[] = {kerf::translation({0, 0, 0.51})};
    MUST(scene.set_transforms(first, nudged));
    CHECK(is_near(MUST(scene.raycast(rays[0])).distance, 0.41));
    CHECK(MUST(scene.overlap(ball)).size() == 1);

    kerf::QueryDesc query;
    query.set_ignore(first);
    KerfHit hits[1];
    MUST(scene.raycast_batch(rays, hits, &query));
    CHECK(hits[0].user == 22);
    query.layers = 1;
    MUST(scene.set_layers(wall, 2));
    CHECK(!kerf::is_hit(MUST(scene.raycast(rays[0], &query))));
    MUST(scene.set_enabled(first[0], false));
    CHECK(MUST(scene.raycast(rays[0])).user == 22);
    MUST(scene.remove(wall));
    CHECK(MUST(scene.info()).instance_count == 1);
}

#include "test.hpp"

TEST(a_cut_gives_pieces_with_hulls_and_a_loop) {
    const kerf::Mesh mesh = box(context);
    std::vector<kerf::Hull> hulls;
    hulls.push_back(MUST(kerf::Hull::around(context, mesh)));
    kerf::SliceDesc desc(kerf::plane_through({9, 0.5, 9}, {0, 2, 0}));
    desc.set_hulls(hulls);
    kerf::Cut cut = MUST(mesh.slice(desc));
    CHECK(MUST(cut.loops()).size() == 1 && MUST(cut.loop_points()).size() >= 4);
    for (const kerf::Float3 &point : MUST(cut.loop_points())) CHECK(point[1] == 0.5f);

    const auto pieces = MUST(cut.pieces());
    cut = {};
    CHECK(pieces.size() == 2 && pieces[0].side == KERF_SIDE_FRONT &&
          pieces[1].side == KERF_SIDE_BACK);
    CHECK(is_near(MUST(pieces[0].mesh.mass()).volume, 4.5));
    CHECK(is_near(MUST(pieces[1].hulls.at(0).mass()).volume, 1.5));
}

TEST(a_miss_is_a_success_and_a_zero_normal_is_not) {
    const kerf::Mesh mesh = box(context);
    const kerf::Cut cut = MUST(mesh.slice(KerfPlane{{1, 0, 0}, 5}));
    CHECK(MUST(cut.info()).side == KERF_SIDE_BACK && MUST(cut.pieces()).empty() && !cut.piece(0));
    CHECK(fails(mesh.slice(KerfPlane{}), KERF_STATUS_INVALID_ARGUMENT, "normal"));
}

TEST(a_batch_runs_through_the_hosts_jobs) {
    uint32_t tasks = 0;
    auto backwards = [&](uint32_t count, uint32_t, auto task) {
        for (; count > 0; --count, ++tasks) task(count - 1, count);
    };
    kerf::ContextDesc settings;
    settings.set_parallel_for(backwards);
    const kerf::Context parallel = MUST(kerf::Context::create(settings));
    const kerf::Mesh mesh = box(parallel);
    const kerf::SliceDesc descs[] = {kerf::SliceDesc({{0, 0, 1}, 1}),
                                     kerf::SliceDesc({{0, 0, 1}, 2})};
    const auto cuts = MUST(kerf::slice_batch({mesh, mesh}, descs));
    CHECK(tasks == 2 && is_near(MUST(MUST(cuts.at(0).piece_mesh(0)).mass()).volume, 4));
    CHECK(is_near(MUST(MUST(cuts.at(1).piece_mesh(0)).mass()).volume, 2));
    CHECK(
        fails(kerf::slice_batch({mesh}, descs), KERF_STATUS_INVALID_ARGUMENT, "length"));
}

TEST(hulls_split_and_read_back) {
    const KerfPlane planes[] = {{{-1, 0, 0}, 0}, {{0, -1, 0}, 0}, {{0, 0, -1}, 0}, {{1, 1, 1}, 1}};
    kerf::HullDesc desc;
    desc.set_planes(planes);
    const kerf::Hull hulls[] = {MUST(kerf::Hull::create(context, desc)),
                                MUST(kerf::Hull::around(context, box_corners))};
    const kerf::HullSplitDesc at_two({{0, 0, 1}, 2});
    const auto halves = MUST(kerf::split(hulls, at_two));
    CHECK(!halves.front.at(0) && is_near(MUST(halves.back.at(0).mass()).volume, 1.0 / 6));
    CHECK(is_near(MUST(halves.front.at(1).mass()).volume, 2));
    CHECK(MUST(kerf::split(hulls, at_two, KERF_SIDE_BACK)).front.empty());

    CHECK(MUST(hulls[1].faces()).size() == 6 && MUST(hulls[1].info()).face_index_count == 24);
    const auto corners = MUST(hulls[1].vertices<Vec3>());
    std::vector<uint16_t> triangles(36), polygons(24, 8);
    MUST(hulls[1].read_face_indices(KERF_WINDING_STANDARD, polygons));
    MUST(hulls[1].read_indices(KERF_WINDING_REVERSED, triangles));
    const auto inverted = MUST(kerf::Mesh::create(context, position_layout(), corners, triangles));
    CHECK(polygons[23] < 8 && MUST(inverted.solidity()).turned_triangle_count == 12);
}

TEST(a_fracture_gives_cells_and_contacts) {
    const Vec3 points[] = {{0.5f, 1, 0.5f}, {0.5f, 1, 1.5f}};
    kerf::FractureDesc desc;
    desc.points = kerf::Stream(points);
    const kerf::Cut cut = MUST(box(context).fracture(desc));
    const kerf::Piece second = MUST(cut.piece(1));
    CHECK(second.cell == 1 && is_near(MUST(second.hulls.at(0).mass()).volume, 4, 1e-3));
    CHECK(is_near(MUST(cut.contacts()).at(0).area, 2, 1e-3));
    CHECK(MUST(MUST(box(context).fracture(kerf::FractureDesc(5))).pieces()).size() == 5);
}

TEST(a_decomposition_reports_and_can_be_cancelled) {
    const kerf::Mesh mesh = box(context);
    const kerf::Decomposition cover = MUST(mesh.decompose(kerf::DecomposeDesc()));
    CHECK(cover.hulls.size() == 1 && cover.error < 0.02f);
    CHECK(is_near(MUST(cover.hulls[0].mass()).volume, 6, 1e-3));
    const auto never = [](float) { return false; };
    kerf::DecomposeDesc desc;
    desc.set_progress(never);
    CHECK(mesh.decompose(desc).status() == KERF_STATUS_CANCELLED);
}

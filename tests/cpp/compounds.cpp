#include "test.hpp"

// A box, with a second on joint 1 that floats above it.
static kerf::Compound figure(const kerf::Context &context) {
    const kerf::Mesh mesh = box(context);
    const KerfTransform above = kerf::translation({0, 3, 0});
    std::vector<kerf::Part> parts = {kerf::Part(mesh, 0), kerf::Part(mesh, 1)};
    parts[1].transform = &above;
    const KerfPrimitive shape{KERF_SHAPE_KIND_BOX, {0.5f, 4, 1.5f}, {}, 0, {0.5f, 1, 1.5f}, {}};
    const kerf::Hull hull = MUST(kerf::Hull::around(context, mesh.handle()));
    const std::vector<kerf::PartCollider> colliders = {kerf::PartCollider(hull, 0),
                                                       kerf::PartCollider(shape, 1)};
    const std::vector<uint32_t> parents = {KERF_NO_JOINT, 0};
    kerf::CompoundDesc desc;
    desc.set_parts(parts);
    desc.set_colliders(colliders);
    desc.set_parents(parents);
    desc.mass = 12;
    return MUST(kerf::Compound::create(context, desc));
}

TEST(a_compound_is_cut_weighed_and_posed) {
    const auto pieces = MUST(MUST(figure(context).slice({{0, 1, 0}, 3.5})).compounds());
    const kerf::Compound &top = pieces.at(0);
    CHECK(MUST(top.info()).root_joint == 1 && MUST(top.joints()).at(1).is_owned);
    CHECK(is_near(MUST(top.rigid_body()).mass, 4.5) && MUST(top.colliders()).at(0).is_trimmed);
    CHECK(is_near(MUST(MUST(top.hulls()).at(0).estimate_distance({0.5, 3, 1})), 0.5));
    CHECK(MUST(top.sections()).size() == 2 && MUST(top.name(KERF_NAME_OF_JOINT, 1)).empty());

    auto matrices = MUST(top.joint_matrices(KERF_JOINT_MATRIX_REST));
    matrices.at(1)[13] = 10;
    const kerf::Mesh cap = MUST(top.create_mesh(1));
    std::vector<Vec3> vertices(MUST(cap.info()).vertex_count);
    MUST(cap.read_posed_vertices(kerf::PoseDesc(matrices), position_layout(), vertices));
    CHECK(vertices.at(0).y == 13.5f);
}

TEST(a_compound_is_saved_broken_and_split) {
    const kerf::Compound whole = MUST(kerf::Compound::restore(context, MUST(figure(context).save())));
    CHECK(MUST(MUST(whole.fracture(kerf::FractureDesc(3))).compounds()).size() >= 3);
    CHECK(MUST(MUST(whole.split_islands()).info()).piece_count == 1);
    CHECK(MUST(MUST(MUST(whole.create_mesh(0, 2)).split_islands()).pieces()).size() == 2);
    const auto missing = kerf::Compound::load(context, kerf::LevelFileDesc("missing.glb"));
    CHECK(missing.status() == KERF_STATUS_IO);
}

TEST(a_stroke_gives_its_wounds_and_its_planes) {
    const kerf::Mesh mesh = box(context);
    kerf::Blade blade = MUST(kerf::Blade::create(context));
    kerf::SliceDesc desc;
    desc.blade = blade;
    for (const double x : {-1.0, 0.5}) MUST(blade.move({x, -1, 1}, {x, 3, 1}));
    const kerf::Cut wounded = MUST(mesh.slice(desc));
    CHECK(MUST(wounded.wounds()).size() == 1 && MUST(wounded.wound_points()).at(0)[0] == 0.5f);
    MUST(blade.move({2, -1, 1}, {2, 3, 1}));
    CHECK(is_near(MUST(MUST(mesh.slice(desc)).planes()).at(0).distance, -1));
}

TEST(masses_move_and_add) {
    const KerfMassInfo one = MUST(box(context).mass());
    const KerfMassInfo next = MUST(kerf::transform(one, kerf::translation({1, 0, 0})));
    // A box of 2 by 2 by 3.
    CHECK(is_near(MUST(kerf::principal_axes(MUST(kerf::add(one, next)))).moments[2], 8));
    CHECK(MUST(kerf::points({KERF_SHAPE_KIND_SPHERE, {}, {}, 2, {}, {}})).back()[1] == 2);
}

TEST(a_cloth_is_read_by_section) {
    const kerf::Mesh mesh = box(context);
    kerf::ClothDesc desc;
    desc.mesh = mesh;
    const kerf::Cloth cloth = MUST(kerf::Cloth::create(context, desc));
    std::vector<Vec3> vertices(MUST(cloth.section_info(mesh, 0)).vertex_count);
    MUST(cloth.read_section(mesh, 0, position_layout(), vertices));
    CHECK(vertices.size() == 8 && vertices[7].z == 3);
}

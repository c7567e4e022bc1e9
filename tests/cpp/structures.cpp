#include "test.hpp"

// The box of 1 by 2 by 3, of 6,000 kg.
static kerf::Compound heavy_box(const kerf::Context &context) {
    const kerf::Mesh mesh = box(context);
    const std::vector<kerf::Part> parts = {kerf::Part(mesh)};
    kerf::CompoundDesc desc;
    desc.set_parts(parts);
    return MUST(kerf::Compound::create(context, desc));
}

static kerf::Structure on_the_ground(const kerf::Context &context) {
    kerf::Structure structure = MUST(kerf::Structure::create(context));
    MUST(structure.add_anchor(kerf::ShapeDesc(KERF_SHAPE_KIND_PLANE)));
    return structure;
}

TEST(the_top_of_a_cut_member_falls) {
    kerf::Structure structure = on_the_ground(context);
    const uint32_t whole = MUST(structure.add(kerf::MemberDesc(heavy_box(context))));
    const kerf::Cut cut = MUST(MUST(structure.member_compound(whole)).slice({{0, 1, 0}, 0.5}));
    const uint32_t top = MUST(structure.replace(whole, cut));
    CHECK(MUST(structure.step()).group_count == 1 && MUST(structure.members(0)).at(0) == top);
    CHECK(is_near(MUST(structure.group(0)).mass, 4500) && MUST(structure.member(top)).parent == whole);
    CHECK(is_near(MUST(MUST(structure.group_compound(0)).rigid_body()).center[1], 1.25));
    CHECK(fails(structure.remove(whole), KERF_STATUS_INVALID_ARGUMENT, "member is 1"));
    MUST(structure.remove(top + 1));
    CHECK(MUST(structure.members()).empty());
}

TEST(a_saved_structure_is_damaged_and_pushed_over) {
    kerf::Structure built = on_the_ground(context);
    const kerf::Cut halves = MUST(heavy_box(context).slice({{0, 1, 0}, 1}));
    const uint32_t top = MUST(built.add(kerf::MemberDesc(halves)));
    kerf::Structure structure = MUST(kerf::Structure::restore(context, MUST(built.save())));
    CHECK(MUST(structure.damage({0.5, 1, 1.5}, 4, 0.5)) == 0);
    CHECK(is_near(MUST(structure.bonds()).at(0).health, 0.5));
    MUST(structure.apply_impulse(top, {0.5, 2, 1.5}, {1e5, 0, 0}));
    MUST(structure.step());
    CHECK(is_near(MUST(structure.bonds(true)).at(0).area, 3));
    CHECK(MUST(structure.info()).member_count == 1);
}

TEST(the_shards_of_a_hit_fall) {
    kerf::Structure structure = on_the_ground(context);
    const uint32_t whole = MUST(structure.add(kerf::MemberDesc(heavy_box(context))));
    kerf::FractureDesc desc(6);
    desc.impact[0] = desc.impact[1] = desc.impact[2] = 1;
    desc.impact_radius = 0.4f;
    const kerf::MemberRange made = MUST(structure.hit(desc));
    CHECK(made.count > 2 && MUST(structure.member(made.first)).parent == whole);
    CHECK(MUST(structure.step()).group_count == made.count - 1);
}

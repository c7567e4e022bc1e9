#include "test.hpp"

#define TRACY_ENABLE
#include "kerf/tracy.hpp"

#include <algorithm>

static size_t count_of(const std::vector<KerfDebugLine> &lines, KerfDebugKinds kind) {
    const auto is_of_kind = [&](const KerfDebugLine &line) { return line.kind == kind; };
    return static_cast<size_t>(std::count_if(lines.begin(), lines.end(), is_of_kind));
}

TEST(tracy_gets_the_zones_of_a_slice_until_it_is_turned_off) {
    const kerf::Mesh mesh = box(context);
    kerf::use_tracy();
    MUST(mesh.slice({{0, 1, 0}, 1}));
    MUST(kerf::set_profiler(nullptr, nullptr));
    const std::string trace = std::exchange(tracy::trace, {});
    CHECK(trace.rfind("(Kerf slice", 0) == 0 && trace.substr(trace.size() - 11) == "Kerf slice)");
    const auto count = [&](char letter) { return std::count(trace.begin(), trace.end(), letter); };
    CHECK(count('(') > 1 && count('(') == count(')'));
    MUST(mesh.slice({{0, 1, 0}, 1}));
    CHECK(tracy::trace.empty());
}

TEST(tracy_gets_only_the_outer_zones_of_a_deep_nest) {
    for (uint64_t level = 0; level < 70; ++level) {
        CHECK(kerf::detail::begin_tracy_zone(kerf::detail::tracy_locations(), 0) == level);
    }
    for (uint64_t level = 70; level-- > 0;) kerf::detail::end_tracy_zone(nullptr, 0, level);
    CHECK(std::exchange(tracy::trace, {}).size() == 2 * 64 * (std::strlen(kerf::zone_name(0)) + 1));
}

TEST(a_box_and_its_bonded_halves_have_debug_lines) {
    const kerf::Mesh mesh = box(context);
    const kerf::Hull hull = MUST(kerf::Hull::around(context, mesh.handle()));
    CHECK(count_of(MUST(hull.debug_lines()), KERF_DEBUG_KINDS_HULLS) == 12);
    CHECK(MUST(hull.debug_lines(KERF_DEBUG_KINDS_BONDS)).empty());

    const std::vector<kerf::Part> parts = {kerf::Part(mesh)};
    const std::vector<kerf::PartCollider> colliders = {kerf::PartCollider(hull)};
    kerf::CompoundDesc desc;
    desc.set_parts(parts);
    desc.set_colliders(colliders);
    const kerf::Compound whole = MUST(kerf::Compound::create(context, desc));
    CHECK(MUST(whole.debug_lines()).size() == 12);

    kerf::Structure structure = MUST(kerf::Structure::create(context));
    MUST(structure.add(kerf::MemberDesc(MUST(whole.slice({{0, 1, 0}, 1})))));
    const std::vector<KerfDebugLine> lines = MUST(structure.debug_lines());
    CHECK(count_of(lines, KERF_DEBUG_KINDS_HULLS) == 24);
    CHECK(count_of(lines, KERF_DEBUG_KINDS_BONDS) > 0);
}

TEST(a_pinned_cloth_on_a_ball_has_debug_lines) {
    kerf::ClothDesc desc;
    desc.grid = {{-1, 0.52f, -1}, {2, 0, 0}, {0, 0, 2}, 5, 5, KERF_WINDING_STANDARD};
    kerf::Cloth cloth = MUST(kerf::Cloth::create(context, desc));
    kerf::ColliderDesc shape(KERF_SHAPE_KIND_SPHERE);
    shape.radius = 0.5f;
    const kerf::Collider ball = MUST(kerf::Collider::create(context, shape));
    MUST(cloth.set_colliders({ball.handle()}));
    MUST(cloth.set_pinned({0}));
    MUST(cloth.step(0.1f));
    const std::vector<KerfDebugLine> lines = MUST(cloth.debug_lines());
    CHECK(count_of(lines, KERF_DEBUG_KINDS_CONTACTS) > 0);
    CHECK(count_of(lines, KERF_DEBUG_KINDS_COLLIDERS) > 0);
    CHECK(count_of(lines, KERF_DEBUG_KINDS_TETHERS) > 0);
}

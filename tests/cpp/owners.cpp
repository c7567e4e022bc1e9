#include "test.hpp"

static_assert(!std::is_copy_constructible_v<kerf::Mesh> && !std::is_copy_assignable_v<kerf::Mesh>);
static_assert(std::is_nothrow_move_constructible_v<kerf::Mesh>);
static_assert(!std::is_convertible_v<KerfMesh, kerf::Mesh>, "adopting a handle must be explicit");
static_assert(!std::is_convertible_v<kerf::Mesh, KerfHull>);
static_assert(!std::is_convertible_v<std::vector<kerf::Mesh>, kerf::Handles<KerfHull>>);

TEST(an_owner_destroys_its_handle_once) {
    kerf::Mesh first = box(context), second = box(context);
    const uint64_t id = first.handle().id;
    second = std::move(first);
    CHECK(!first && second.handle().id == id && live(context) == 1);

    kerf::Mesh &same = second;
    second = std::move(same);
    CHECK(second.handle().id == id && live(context) == 1);

    const KerfMesh plain = second.release();
    CHECK(!second && live(context) == 1);
    kerf::Mesh adopted(plain);
    adopted = {};
    CHECK(!adopted && live(context) == 0);
}

TEST(an_owner_may_outlive_its_context) {
    kerf::Context other = MUST(kerf::Context::create());
    const kerf::Mesh mesh = box(other);
    other = {};
    CHECK(mesh.info().status() == KERF_STATUS_STALE_HANDLE);
}

TEST(a_result_keeps_its_own_message) {
    const uint32_t indices[] = {0, 1, 8};
    const auto first = kerf::Mesh::create(context, position_layout(), box_corners, indices);
    const auto second = first->slice(KerfPlane{{0, 1, 0}, 1});
    CHECK(fails(first, KERF_STATUS_INVALID_ARGUMENT, "indices[2] is 8"));
    CHECK(fails(second, KERF_STATUS_NULL_HANDLE, "mesh"));
    CHECK(!*first && second->pieces().status() == KERF_STATUS_NULL_HANDLE &&
          second->loops()->empty());

    const kerf::Result<int> passed_on = first.error();
    CHECK(fails(passed_on, first.status(), first.message()) && *passed_on == 0);
    CHECK(context.info().ok() && context.info().error().message.empty());
}

TEST(a_list_outlives_its_temporary_result) {
    const kerf::Mesh mesh = box(context);
    uint32_t indices = 0;
    for (const KerfSection &section : *mesh.sections()) indices += section.index_count;
    CHECK(indices == 36);
}

TEST(the_library_reports_its_version_and_instructions) {
    CHECK(kerf::version() == KERF_VERSION && kerf::require_version());
    // A library without optimisation has only its baseline.
    const KerfSimd best = kerf::simd();
    const bool has_scalar = kerf::set_simd(KERF_SIMD_SCALAR).ok();
    CHECK(best > KERF_SIMD_SCALAR && kerf::simd() == (has_scalar ? KERF_SIMD_SCALAR : best));
    MUST(kerf::set_simd(KERF_SIMD_BEST));
}

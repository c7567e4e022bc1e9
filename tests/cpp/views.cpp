#include "test.hpp"

namespace {

struct WideVector {
    double X, Y, Z;
};

struct alignas(16) PaddedVector {
    float x, y, z;
};

struct Color {
    uint8_t blue, green, red, alpha;
};

struct Base {
    int unrelated = 7;
    WideVector position{};
};

struct EngineVertex : Base {
    Color color{};
    float uv[2]{};
    std::array<double, 2> second_uv{};
};

template <class T>
constexpr bool has_format(KerfFormat format, uint32_t components) {
    return kerf::FormatOf<T>::value.format == format &&
           kerf::FormatOf<T>::value.components == components;
}

} // namespace

template <>
struct kerf::FormatOf<Color> {
    static constexpr Format value{KERF_FORMAT_BGRA8, 4};
};

static_assert(has_format<WideVector>(KERF_FORMAT_F64, 3) &&
              has_format<float[2]>(KERF_FORMAT_F32, 2));
static_assert(has_format<PaddedVector>(KERF_FORMAT_F32, 3), "padding is no component");
static_assert(has_format<uint8_t>(KERF_FORMAT_U8, 1) && has_format<int8_t>(KERF_FORMAT_I8, 1));
static_assert(has_format<uint16_t>(KERF_FORMAT_U16, 1) && has_format<int16_t>(KERF_FORMAT_I16, 1));
static_assert(has_format<uint32_t>(KERF_FORMAT_U32, 1) && has_format<int32_t>(KERF_FORMAT_I32, 1));
static_assert(!std::is_convertible_v<const std::vector<int> &, kerf::Span<int>>);
static_assert(!std::is_constructible_v<kerf::Kept<kerf::Handles<KerfHull>>,
                                       std::initializer_list<KerfHull>>);
static_assert(kerf::detail::narrow(uint64_t{1} << 32) == UINT32_MAX, "a count must not wrap");

TEST(vertices_come_back_in_the_hosts_struct) {
    const auto layout = kerf::VertexLayout<EngineVertex>()
                            .add(KERF_ATTRIBUTE_POSITION, &EngineVertex::position)
                            .add(KERF_ATTRIBUTE_COLOR, &EngineVertex::color)
                            .add(KERF_ATTRIBUTE_UV, &EngineVertex::uv)
                            .add(KERF_ATTRIBUTE_UV, &EngineVertex::second_uv, 1);
    std::vector<EngineVertex> given(8);
    for (uint8_t i = 0; i < 8; ++i) {
        const Vec3 at = box_corners[i];
        given[i] = {{0, {at.x, at.y, at.z}}, {0, i, 255, 128}, {at.x, at.z}, {at.y, -1}};
    }
    const kerf::Mesh mesh = MUST(kerf::Mesh::create(context, layout, given, box_indices));
    const auto read = MUST(mesh.vertices(layout));
    CHECK(read.size() == 8 && MUST(mesh.attributes()).size() == 4);
    for (size_t i = 0; i < 8; ++i) {
        CHECK(read[i].unrelated == 7 && read[i].position.Z == given[i].position.Z);
        CHECK(read[i].color.green == i && read[i].color.alpha == 128);
        CHECK(read[i].uv[1] == given[i].uv[1] && read[i].second_uv == given[i].second_uv);
    }
    CHECK(MUST(mesh.indices<uint16_t>()) == box_indices);

    std::array<float, 4> colors[8];
    MUST(mesh.read_vertices({{KERF_ATTRIBUTE_COLOR, 0, kerf::Buffer(colors)}}));
    CHECK(colors[3][0] == 1 && colors[3][2] == 0);

    const kerf::Hull hull = MUST(kerf::Hull::around(context, {given, &EngineVertex::position}));
    CHECK(is_near(MUST(hull.mass()).volume, 6));
    std::vector<EngineVertex> corners(8);
    MUST(hull.read_vertices({corners, &EngineVertex::position}));
    double heights = 0;
    for (const EngineVertex &corner : corners) heights += corner.position.Y;
    CHECK(heights == 8 && corners[7].unrelated == 7);
}

TEST(short_and_empty_views_are_refused) {
    const kerf::Mesh mesh = box(context);
    std::vector<Vec3> seven(7), none;
    CHECK(mesh.read_vertices(position_layout(), seven).status() == KERF_STATUS_BUFFER_TOO_SMALL);
    CHECK(mesh.read_vertices(position_layout(), none).status() == KERF_STATUS_BUFFER_TOO_SMALL);
    CHECK(!kerf::Hull::around(context, none));
}

TEST(sections_and_topology_read_back) {
    struct Part {
        const char *name;
        KerfSection section;
    };
    const Part parts[] = {{"sides", {0, 24, 0, 5, 0}}, {"an end", {24, 6, 0, 9, 0}}};
    kerf::MeshDesc desc;
    desc.set_sections({parts, &Part::section});
    const auto open =
        MUST(kerf::Mesh::create(context, position_layout(), box_corners, box_indices, desc));
    CHECK(MUST(open.sections()).at(1).material == 9 && MUST(open.topology()).open_edge_count == 4);
    uint8_t ids[8];
    MUST(open.read_weld_ids(ids));
    CHECK(ids[7] == 7);

    const auto rim = MUST(MUST(kerf::Outlines::create(open)).simplify(0));
    CHECK(is_near(std::abs(MUST(rim.loops()).at(0).area), 2));
    uint32_t numbers[4];
    MUST(rim.read_vertex_numbers(numbers));
    CHECK(numbers[0] + numbers[1] + numbers[2] + numbers[3] == 4 + 5 + 6 + 7);
    CHECK(MUST(rim.points<Vec3>()).at(3).z == 3);
}

TEST(an_open_box_is_a_solid_unless_the_host_says_otherwise) {
    const KerfSection lidless[] = {{0, 30, 0, 0, 0}};
    const KerfSectionKind kinds[] = {KERF_SECTION_KIND_SHEET};
    kerf::MeshDesc desc;
    desc.set_sections(lidless);
    const auto create = [&] {
        return MUST(kerf::Mesh::create(context, position_layout(), box_corners, box_indices, desc));
    };
    CHECK(MUST(create().solidity()).lid_triangle_count == 2);
    desc.set_section_kinds(kinds);
    uint8_t roles[10];
    MUST(create().read_roles(roles));
    CHECK(roles[0] == KERF_ROLE_SHEET && roles[9] == KERF_ROLE_SHEET);
}

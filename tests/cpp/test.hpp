// The harness and the shapes that the tests of kerf.hpp share.
#pragma once

#include "kerf.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Test {
    const char *name;
    void (*run)(const kerf::Context &);
};

inline std::vector<Test> tests;

// Each test gets a context of its own, and must leave it empty.
#define TEST(name)                                                                                 \
    static void name(const kerf::Context &);                                                       \
    static const Test &listed_##name = tests.emplace_back(Test{#name, name});                      \
    static void name([[maybe_unused]] const kerf::Context &context)

#define CHECK(...) ((__VA_ARGS__) ? void() : fail(#__VA_ARGS__, __FILE__, __LINE__))
// The value of a call that must succeed.
#define MUST(...) must((__VA_ARGS__), __FILE__, __LINE__)

[[noreturn]] inline void fail(const char *what, const char *file, int line) {
    std::fprintf(stderr, "%s:%d: %s\n", file, line, what);
    std::exit(1);
}

template <class T>
T must(kerf::Result<T> result, const char *file, int line) {
    if (!result) fail(result.message(), file, line);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

inline bool is_near(double a, double b, double tolerance = 1e-5) {
    return std::abs(a - b) < tolerance;
}

inline bool fails(const kerf::Result<> &result, KerfStatus status, const char *words) {
    return !result && result.status() == status && std::strstr(result.message(), words) != nullptr;
}

inline uint32_t live(const kerf::Context &context) { return MUST(context.info()).live_objects; }

struct Vec3 {
    float x, y, z;
};

inline const std::vector<uint16_t> box_indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
                                                  0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3,
                                                  0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};

// The box from the origin to (1, 2, 3), whose volume is 6.
inline const std::vector<Vec3> box_corners = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 2, 0},
                                              {0, 0, 3}, {1, 0, 3}, {0, 2, 3}, {1, 2, 3}};

inline kerf::VertexLayout<Vec3> position_layout() {
    return kerf::VertexLayout<Vec3>().add_at(KERF_ATTRIBUTE_POSITION, 0, {KERF_FORMAT_F32, 3});
}

inline kerf::Mesh box(const kerf::Context &context) {
    return MUST(kerf::Mesh::create(context, position_layout(), box_corners, box_indices));
}

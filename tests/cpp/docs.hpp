// What the manual's fragments of C++ take for granted.
#pragma once

#include "kerf.hpp"
#include "kerf/tracy.hpp"

struct Vertex {
    float position[3];
    uint8_t color[4];
    float lightmap_uv[2];
};

struct Pool {
    template <class Task>
    void for_ranges(uint32_t count, uint32_t, Task task) {
        task(0, count);
    }
};

extern Pool pool;
extern kerf::Cloth cape;

void draw_line(const double *start, const double *end, const uint8_t *color);

// Feeds Kerf's zones to the Tracy profiler. kerf.hpp leaves this out, as it needs Tracy's headers.
#ifndef KERF_TRACY_HPP
#define KERF_TRACY_HPP

#include "context.hpp"

#include <tracy/Tracy.hpp>

#include <new>

namespace kerf {

#ifdef TRACY_ENABLE
namespace detail {

/// Tracy's own object knows whether its connection has ended meanwhile, and is too large for a
/// token. Zones nest, so each thread keeps a stack of them, which never allocates.
struct TracyZones {
    /// Deeper zones are left out.
    static constexpr uint64_t capacity = 64;

    alignas(::tracy::ScopedZone) unsigned char open[capacity][sizeof(::tracy::ScopedZone)];
    uint64_t depth;
};
inline thread_local TracyZones tracy_zones;

/// Never freed: Tracy may read them after `main` has ended.
inline ::tracy::SourceLocationData *tracy_locations() {
    static auto *const all = [] {
        auto *list = new std::vector<::tracy::SourceLocationData>;
        for (uint32_t zone = 0; const char *name = zone_name(zone); ++zone) {
            list->push_back({name, name, __FILE__, __LINE__, 0});
        }
        return list;
    }();
    return all->data();
}

inline uint64_t begin_tracy_zone(void *locations, uint32_t zone) noexcept {
    const uint64_t level = tracy_zones.depth++;
    if (level < TracyZones::capacity) {
        const auto *location = static_cast<const ::tracy::SourceLocationData *>(locations) + zone;
        new (tracy_zones.open[level])::tracy::ScopedZone(location);
    }
    return level;
}

inline void end_tracy_zone(void *, uint32_t, uint64_t level) noexcept {
    tracy_zones.depth = level;
    if (level < TracyZones::capacity) {
        void *place = tracy_zones.open[level];
        std::launder(static_cast<::tracy::ScopedZone *>(place))->~ScopedZone();
    }
}

} // namespace detail
#endif

/// From now on Tracy shows Kerf's zones among the host's. Without `TRACY_ENABLE` it does nothing.
inline void use_tracy() {
#ifdef TRACY_ENABLE
    // With both hooks it cannot fail.
    kerf_profiler_set(detail::begin_tracy_zone, detail::end_tracy_zone, detail::tracy_locations());
#endif
}

} // namespace kerf

#endif

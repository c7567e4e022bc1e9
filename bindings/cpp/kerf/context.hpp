// The library as a whole, and contexts.
#ifndef KERF_CONTEXT_HPP
#define KERF_CONTEXT_HPP

#include "owner.hpp"

namespace kerf {

inline uint32_t version() noexcept { return kerf_version(); }

/// Fails if the library is older than these headers.
inline Result<> require_version() {
    if (version() >= KERF_VERSION) return {};
    return Error{KERF_STATUS_UNSUPPORTED,
                 "the Kerf library has version " + std::to_string(version()) +
                     ", and this program needs " + std::to_string(KERF_VERSION)};
}

inline Result<> set_allocator(KerfAllocate allocate, KerfFree deallocate, void *user = nullptr) {
    return Result<>(kerf_allocator_set(allocate, deallocate, user));
}

inline KerfSimd simd() noexcept { return kerf_simd_get(); }
inline Result<> set_simd(KerfSimd instructions) { return Result<>(kerf_simd_set(instructions)); }

/// Null past the last zone.
inline const char *zone_name(uint32_t zone) noexcept { return kerf_zone_name(zone); }
inline Result<> set_profiler(KerfZoneBegin begin, KerfZoneEnd end, void *user = nullptr) {
    return Result<>(kerf_profiler_set(begin, end, user));
}

struct ContextDesc : KerfContextDesc {
    ContextDesc() noexcept : KerfContextDesc{} { kerf_context_desc_init(this, sizeof *this); }

    /// Runs batches through `jobs(count, min_range, task)`, which calls `task(begin, end)` as a
    /// KerfParallelFor does. `jobs` must outlive the context, and must not throw.
    template <class Jobs>
    void set_parallel_for(Jobs &jobs) noexcept {
        user = const_cast<std::remove_const_t<Jobs> *>(&jobs);
        parallel_for = [](void *host, uint32_t count, uint32_t min_range, KerfTask task,
                          void *data) noexcept {
            const auto run = [task, data](uint32_t begin, uint32_t end) { task(data, begin, end); };
            (*static_cast<Jobs *>(host))(count, min_range, run);
        };
    }
};

class Context : public Owner<KerfContext, kerf_context_destroy> {
public:
    using Owner::Owner;

    /// Also refuses a library that is too old.
    static Result<Context> create(const KerfContextDesc &desc = ContextDesc()) {
        if (const Result<> fits = require_version(); !fits) return fits.error();
        return detail::create<Context>(kerf_context_create, &desc);
    }

    Result<KerfContextInfo> info() const {
        return detail::get_sized<KerfContextInfo>(kerf_context_get_info, handle());
    }
};

} // namespace kerf

#endif

// What kerf/tracy.hpp uses of Tracy. It writes each zone down as "(name ... name)".
#pragma once

#include <cstdint>
#include <string>

namespace tracy {

inline std::string trace;

struct SourceLocationData {
    const char *name, *function, *file;
    uint32_t line, color;
};

class ScopedZone {
public:
    explicit ScopedZone(const SourceLocationData *where) : name_(where->name) {
        trace += std::string("(") + name_;
    }
    ScopedZone(const ScopedZone &) = delete;
    ~ScopedZone() { trace += std::string(name_) + ")"; }

private:
    const char *name_;
};

} // namespace tracy

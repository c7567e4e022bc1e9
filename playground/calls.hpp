// Times each call into Kerf, and keeps its failures for the screen.
#pragma once

#include <kerf.hpp>

#include <chrono>
#include <cstdio>
#include <map>
#include <string>

struct Calls {
    std::map<std::string, double> microseconds;
    std::string last_failure;
};
inline Calls calls;

/// The call's value. After a failure that is empty, which Kerf's other calls refuse in their turn.
template <class T>
T checked(kerf::Result<T> result) {
    if (!result) {
        calls.last_failure = result.message();
        std::fprintf(stderr, "kerf: %s\n", result.message());
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

template <class Call>
auto timed(const char *name, Call call) {
    const auto start = std::chrono::steady_clock::now();
    auto result = call();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    calls.microseconds[name] = time.count();
    return checked(std::move(result));
}

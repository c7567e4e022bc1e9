// Move-only owners of handles, and the shapes that C calls share.
#ifndef KERF_OWNER_HPP
#define KERF_OWNER_HPP

#include "result.hpp"
#include "span.hpp"

#include <string>
#include <vector>

namespace kerf {

/// Destroys its handle when it ends or is assigned `{}`. It may outlive its context; calls on it
/// then fail.
template <class H, auto Destroy>
class Owner {
public:
    using Handle = H;

    Owner() noexcept = default;
    /// Takes over a handle from the C interface.
    explicit Owner(Handle adopted) noexcept : handle_(adopted) {}
    Owner(Owner &&other) noexcept : handle_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        replace(other.release());
        return *this;
    }
    ~Owner() { replace({}); }

    explicit operator bool() const noexcept { return handle_.id != 0; }
    Handle handle() const noexcept { return handle_; }
    operator Handle() const noexcept { return handle_; }

    /// Gives up the handle without destroying it.
    [[nodiscard]] Handle release() noexcept { return std::exchange(handle_, Handle{}); }

private:
    void replace(Handle adopted) noexcept {
        const Handle old = std::exchange(handle_, adopted);
        if (old.id != 0) Destroy(old);
    }

    Handle handle_{};
};

namespace detail {

/// An array of owners is laid out as one of their handles, so C can read and fill it.
template <class T>
auto *as_handles(T *owners) noexcept {
    using Handle = typename T::Handle;
    static_assert(sizeof(T) == sizeof(Handle) && std::is_standard_layout_v<T>);
    return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const Handle, Handle> *>(owners);
}

/// Calls a function whose last argument is its one output.
template <class T, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
    T output{};
    const KerfStatus status = function(arguments..., &output);
    return {status, std::move(output)};
}

/// As `get`, for an output that carries its size.
template <class T, class Function, class... Arguments>
Result<T> get_sized(Function function, Arguments... arguments) {
    T output{};
    output.struct_size = sizeof output;
    const KerfStatus status = function(arguments..., &output);
    return {status, std::move(output)};
}

/// As `get`, for a 1 or a 0.
template <class Function, class... Arguments>
Result<bool> get_flag(Function function, Arguments... arguments) {
    uint32_t output = 0;
    const KerfStatus status = function(arguments..., &output);
    return {status, output != 0};
}

/// As `get`, for a new handle.
template <class T, class Function, class... Arguments>
Result<T> create(Function function, Arguments... arguments) {
    typename T::Handle output{};
    const KerfStatus status = function(arguments..., &output);
    return {status, T(output)};
}

/// Counts, then fills, for a function that ends in bytes, their capacity and their size.
template <class Function, class Handle>
KerfStatus fill_bytes(Function function, Handle handle, std::vector<uint8_t> &bytes) {
    uint64_t size = 0;
    KerfStatus status = function(handle, nullptr, 0, &size);
    if (status != KERF_STATUS_OK) return status;
    // Another thread's edit may add to them between the calls.
    do {
        bytes.resize(static_cast<size_t>(size));
        status = function(handle, bytes.data(), bytes.size(), &size);
    } while (status == KERF_STATUS_BUFFER_TOO_SMALL);
    bytes.resize(status == KERF_STATUS_OK ? static_cast<size_t>(size) : 0);
    return status;
}

template <class Function, class Handle>
Result<std::vector<uint8_t>> get_bytes(Function function, Handle handle) {
    std::vector<uint8_t> bytes;
    const KerfStatus status = fill_bytes(function, handle, bytes);
    return {status, std::move(bytes)};
}

/// Counts, then fills, through `fill(array, capacity, &count)`.
template <class T, class Fill>
Result<std::vector<T>> list(Fill fill) {
    std::vector<T> items;
    uint32_t count = 0;
    KerfStatus status = fill(static_cast<T *>(nullptr), 0u, &count);
    // Another thread's edit may lengthen the list between the calls.
    while ((status == KERF_STATUS_OK || status == KERF_STATUS_BUFFER_TOO_SMALL) &&
           count > items.size()) {
        items.resize(count);
        status = fill(items.data(), count, &count);
    }
    if (status == KERF_STATUS_OK) items.resize(count);
    return {status, std::move(items)};
}

/// `list`, for a function that ends in array, capacity, stride and count.
template <class T, class Function, class... Arguments>
Result<std::vector<T>> list_strided(Function function, Arguments... arguments) {
    return list<T>([&](T *items, uint32_t capacity, uint32_t *count) {
        return function(arguments..., items, capacity, uint32_t{sizeof(T)}, count);
    });
}

/// `list`, for a function that ends in an array of new handles, capacity and count.
template <class T, class Function, class... Arguments>
Result<std::vector<T>> list_owners(Function function, Arguments... arguments) {
    return list<T>([&](T *items, uint32_t capacity, uint32_t *count) {
        return function(arguments..., as_handles(items), capacity, count);
    });
}

/// `list`, for a function that ends in a string's room, its capacity and its count.
template <class Function, class... Arguments>
Result<std::string> text(Function function, Arguments... arguments) {
    const auto letters = list<char>([&](char *out, uint32_t capacity, uint32_t *count) {
        return function(arguments..., out, capacity, count);
    });
    if (!letters) return letters.error();
    return std::string(letters->data());
}

/// Gives `read` a vector as long as the field `count` of `info` says.
template <class T, class Info, class Read>
Result<std::vector<T>> collect(const Result<Info> &info, uint32_t Info::*count, Read read) {
    if (!info) return info.error();
    std::vector<T> items((*info).*count);
    if (const Result<> done = read(items); !done) return done.error();
    return Result<std::vector<T>>(std::move(items));
}

} // namespace detail

/// An array of owners or of plain handles, as the handles.
template <class Handle>
class Handles : public Span<const Handle> {
public:
    using Span<const Handle>::Span;
    template <class Range, class T = detail::Element<const Range>,
              class = std::enable_if_t<std::is_same_v<typename T::Handle, Handle>>>
    Handles(const Range &owners) noexcept
        : Span<const Handle>(detail::as_handles(std::data(owners)), std::size(owners)) {}
};

} // namespace kerf

#endif

// How every class meets the C ABI: handles that are owned, and arguments in their C form.
#ifndef SHUTTHEBOX_BOUNDARY_HPP
#define SHUTTHEBOX_BOUNDARY_HPP

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "error.hpp"

namespace shutthebox {
namespace detail {

template <class T, class Convert>
auto each(const std::vector<T> &items, Convert convert) {
    std::vector<decltype(convert(items.front()))> converted;
    converted.reserve(items.size());
    for (const T &item : items) converted.push_back(convert(item));
    return converted;
}

template <class Read>
auto by_seat(int players, Read read) {
    std::vector<decltype(read(0))> seats;
    for (int seat = 0; seat < players; seat++) seats.push_back(read(seat));
    return seats;
}

template <class T>
const T *or_null(const std::optional<T> &value) {
    return value ? &*value : nullptr;
}

/// C would stop reading at a NUL, and so miss the rest of the text.
inline std::optional<Error> refusal_of_nul(const std::string &given, shutbox_status status,
                                           std::optional<std::string> reason) {
    const std::size_t at = given.find('\0');
    if (at == std::string::npos) return std::nullopt;
    return Error(status, "the text has a NUL at byte " + std::to_string(at), std::move(reason), "{}");
}

inline const char *c_text(const std::string &given) {
    if (const auto error = refusal_of_nul(given, SHUTBOX_INVALID_ARGUMENT, std::nullopt)) refuse(*error);
    return given.c_str();
}

/// Calls a `_from_json`, whose status for damaged text is `damaged`.
template <class Function, class T>
std::optional<Error> read_json(Function function, shutbox_status damaged, const std::string &json, T *value) {
    if (auto error = refusal_of_nul(json, damaged, "not_json")) return error;
    return refusal(function(json.c_str(), value));
}

/// A copy of `object` that a C function has changed.
template <class Object, class Function, class... Arguments>
Object changed(Object object, Function function, Arguments... arguments) {
    check(function(object.handle(), arguments...));
    return object;
}

/// Owns a C handle. A copy is a clone.
template <class T, auto Clone, auto Free>
class Owner {
public:
    /// Takes the handle that a C function makes.
    template <class Function, class... Arguments>
    static Owner make(Function function, Arguments... arguments) {
        Owner owner;
        check(call(function, arguments..., &owner.handle_));
        return owner;
    }

    Owner(const Owner &other) : Owner(other.handle_ ? make(Clone, other.handle_) : Owner()) {}
    Owner(Owner &&other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Owner &operator=(Owner other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owner() { Free(handle_); }

    const T *handle() const { return alive(); }
    T *handle() { return alive(); }

protected:
    Owner() noexcept {}

    template <class Function>
    static Owner load(Function function, shutbox_status damaged, const std::string &json) {
        Owner owner;
        if (const auto error = read_json(function, damaged, json, &owner.handle_)) refuse(*error);
        return owner;
    }
    template <class Function>
    static std::optional<Error> refusal_of_load(Function function, shutbox_status damaged, const std::string &json) {
        Owner owner;
        return read_json(function, damaged, json, &owner.handle_);
    }

private:
    // For some parameters, C would quietly take NULL for the default.
    T *alive() const {
        if (!handle_) refuse(Error(SHUTBOX_NULL_POINTER, "this object was moved from, or never given a value"));
        return handle_;
    }

    T *handle_ = nullptr;
};

}  // namespace detail

/// A list of values or results as a JSON array.
template <class T, class = decltype(std::declval<const T &>().to_json())>
std::string to_json(const std::vector<T> &items) {
    std::string json;
    for (const T &item : items) json += (json.empty() ? "" : ",") + item.to_json();
    return '[' + json + ']';
}

/// The version of the library that is linked.
inline std::string version() { return detail::text(shutbox_version); }

}  // namespace shutthebox

#endif

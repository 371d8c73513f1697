// Ownership, buffers and text: how every class meets the C ABI.
#ifndef SHUTTHEBOX_BOUNDARY_HPP
#define SHUTTHEBOX_BOUNDARY_HPP

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "error.hpp"

namespace shutthebox {
namespace detail {

/// Calls a function whose last parameter is its one output.
template <class T, class Function, class... Arguments>
T get(Function function, Arguments... arguments) {
    T value{};
    check(function(arguments..., &value));
    return value;
}

/// Calls a function that fills a buffer. Most answers fit at once, and so are worked out only once.
template <class T, class Function, class... Arguments>
std::vector<T> list(Function function, Arguments... arguments) {
    std::vector<T> items(1024 / sizeof(T));
    std::size_t count = 0;
    shutbox_status status = function(arguments..., items.data(), items.size(), &count);
    if (status == SHUTBOX_BUFFER_TOO_SMALL) {
        items.resize(count);
        status = function(arguments..., items.data(), items.size(), &count);
    }
    check(status);
    items.resize(count);
    return items;
}

template <class Function, class... Arguments>
std::string text(Function function, Arguments... arguments) {
    return list<char>(function, arguments...).data();
}

template <class T, class Convert>
auto each(const std::vector<T> &items, Convert convert) {
    std::vector<decltype(convert(items.front()))> converted;
    converted.reserve(items.size());
    for (const T &item : items) converted.push_back(convert(item));
    return converted;
}

template <class T, class Write>
std::string json_array(const std::vector<T> &items, Write write) {
    std::string json;
    for (const T &item : items) json += (json.empty() ? "" : ",") + write(item);
    return '[' + json + ']';
}

template <class T, class Test>
std::vector<T> those(const std::vector<T> &items, Test test) {
    std::vector<T> kept;
    std::copy_if(items.begin(), items.end(), std::back_inserter(kept), test);
    return kept;
}

/// C would stop reading at a NUL, and so see another text.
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
        T *made = nullptr;
        const shutbox_status status = function(arguments..., &made);
        Owner owner(made);
        check(status);
        return owner;
    }

    Owner(const Owner &other) : Owner(other.handle_ ? make(Clone, other.handle_) : Owner(nullptr)) {}
    Owner(Owner &&other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Owner &operator=(Owner other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owner() { Free(handle_); }

    const T *handle() const { return alive(); }
    T *handle() { return alive(); }

protected:
    template <class Function>
    static Owner load(Function function, shutbox_status damaged, const std::string &json) {
        Owner owner(nullptr);
        if (const auto error = read_json(function, damaged, json, &owner.handle_)) refuse(*error);
        return owner;
    }
    template <class Function>
    static std::optional<Error> refusal_of_load(Function function, shutbox_status damaged, const std::string &json) {
        Owner owner(nullptr);
        return read_json(function, damaged, json, &owner.handle_);
    }

private:
    explicit Owner(T *owned) noexcept : handle_(owned) {}

    // Passing NULL on would, for some parameters, quietly mean the default.
    T *alive() const {
        if (!handle_) refuse(Error(SHUTBOX_NULL_POINTER, "this object was moved from"));
        return handle_;
    }

    T *handle_;
};

}  // namespace detail

inline std::string Error::code() const { return detail::text(shutbox_status_name, status_); }

inline std::string Error::to_json() const {
    return detail::text(shutbox_error_to_json, status_, what(), reason().value_or("").c_str(), details().c_str());
}

/// A list of values or results as a JSON array.
template <class T, class = decltype(std::declval<const T &>().to_json())>
std::string to_json(const std::vector<T> &items) {
    return detail::json_array(items, [](const T &item) { return item.to_json(); });
}

/// The version of the library that is linked.
inline std::string version() { return detail::text(shutbox_version); }

}  // namespace shutthebox

#endif

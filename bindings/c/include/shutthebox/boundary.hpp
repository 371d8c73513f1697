// Errors, ownership, buffers and callbacks: how every class meets the C ABI.
#ifndef SHUTTHEBOX_BOUNDARY_HPP
#define SHUTTHEBOX_BOUNDARY_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "shutthebox.hpp needs C++17 or later; earlier C++ can use shutthebox.h"
#endif

#include <algorithm>
#include <cstddef>
#include <exception>
#include <iterator>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../shutthebox.h"

namespace shutthebox {

/// A refused call. what() names the cause.
class Error : public std::runtime_error {
public:
    Error(shutbox_status status, const std::string &message) : std::runtime_error(message), status_(status) {}

    /// The number, such as SHUTBOX_ILLEGAL_MOVE.
    shutbox_status status() const noexcept { return status_; }
    /// Its name in every language, such as "illegal_move".
    std::string code() const;

private:
    shutbox_status status_;
};

namespace detail {

/// What a callback threw, until the library has returned. Callbacks run on the thread that made the call.
inline thread_local std::exception_ptr thrown;

/// Runs a callback for the library. Once one has thrown, no other runs in that call.
template <class Result, class Body>
Result shielded(Result failure, Body body) noexcept {
    if (thrown) return failure;
    try {
        return body();
    } catch (...) {
        thrown = std::current_exception();
        return failure;
    }
}

inline std::string last_error() {
    std::size_t count = 0;
    shutbox_last_error(nullptr, 0, &count);
    std::vector<char> message(count + 1);
    shutbox_last_error(message.data(), message.size(), &count);
    return message.data();
}

inline void check(shutbox_status status) {
    // Even after a success: the last report of progress comes too late to cancel.
    if (thrown) std::rethrow_exception(std::exchange(thrown, nullptr));
    if (status != SHUTBOX_OK) throw Error(status, last_error());
}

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

/// Makes a result that may be large, and refuses it as the library would if there is no memory for it.
template <class Make>
auto if_it_fits(const char *what, Make make) {
    try {
        return make();
    } catch (const std::bad_alloc &) {
        throw Error(SHUTBOX_TOO_LARGE, std::string("there is no memory for ") + what + "; free some, or ask for less");
    }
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

template <class T, class Test>
std::vector<T> those(const std::vector<T> &items, Test test) {
    std::vector<T> kept;
    std::copy_if(items.begin(), items.end(), std::back_inserter(kept), test);
    return kept;
}

/// C would stop reading at a NUL, and so see another text.
inline const char *c_text(const std::string &text, shutbox_status refusal = SHUTBOX_INVALID_ARGUMENT) {
    const std::size_t at = text.find('\0');
    if (at != std::string::npos) throw Error(refusal, "the text has a NUL at byte " + std::to_string(at));
    return text.c_str();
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

private:
    explicit Owner(T *handle) noexcept : handle_(handle) {}

    // Passing NULL on would, for some parameters, quietly mean the default.
    T *alive() const {
        if (!handle_) throw Error(SHUTBOX_NULL_POINTER, "this object was moved from");
        return handle_;
    }

    T *handle_;
};

}  // namespace detail

inline std::string Error::code() const { return detail::text(shutbox_status_name, status_); }

/// The version of the library that is linked.
inline std::string version() { return detail::text(shutbox_version); }

}  // namespace shutthebox

#endif

// Refusals, and the calls into C that check for them.
#ifndef SHUTTHEBOX_ERROR_HPP
#define SHUTTHEBOX_ERROR_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "shutthebox.hpp needs C++17 or later; earlier C++ can use shutthebox.h"
#endif

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "callbacks.hpp"

namespace shutthebox {

/// A refused call. what() names the cause.
class Error : public std::runtime_error {
public:
    Error(shutbox_status number, const std::string &message) : std::runtime_error(message), status_(number) {}
    /// With the name of a reason, and its details as a JSON object.
    Error(shutbox_status number, const std::string &message, std::optional<std::string> why, std::string facts)
        : Error(number, message) {
        if (why) cause_ = std::make_shared<const Cause>(Cause{std::move(*why), std::move(facts)});
    }

    /// The number, such as SHUTBOX_ILLEGAL_MOVE.
    shutbox_status status() const noexcept { return status_; }
    /// The name that the status has in every language, such as "illegal_move".
    std::string code() const;
    /// The cause, such as "wrong_sum", if a player can bring that cause about.
    std::optional<std::string> reason() const { return cause_ ? std::optional(cause_->reason) : std::nullopt; }
    /// The details of the reason as a JSON object, such as {"tiles":[1,2],"sum":3,"roll":8}.
    std::string details() const { return cause_ ? cause_->details : "{}"; }
    std::string to_json() const;

private:
    struct Cause {
        std::string reason;
        std::string details;
    };

    shutbox_status status_;
    // Shared, since copying an exception must not throw.
    std::shared_ptr<const Cause> cause_;
};

namespace detail {

/// Reads a part of the last error. Unlike `text`, this checks no status, since a check would read the last error again.
template <class Function>
std::string of_last_error(Function function) {
    std::size_t count = 0;
    function(nullptr, 0, &count);
    std::vector<char> told(count + 1);
    function(told.data(), told.size(), &count);
    return told.data();
}

}  // namespace detail

/// Why the C call that just returned `status` was refused, or nothing if it was not.
[[nodiscard]] inline std::optional<Error> refusal(shutbox_status status) {
    if (status == SHUTBOX_OK) return std::nullopt;
    const std::string reason = detail::of_last_error(shutbox_last_error_reason);
    return Error(status, detail::of_last_error(shutbox_last_error),
                 reason.empty() ? std::nullopt : std::optional(reason),
                 detail::of_last_error(shutbox_last_error_details));
}

namespace detail {

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

[[noreturn]] inline void refuse(const Error &error) { throw error; }

/// Makes a result that may be large. A lack of memory is refused as the library would refuse it.
template <class Make>
auto if_it_fits(const char *what, Make make) {
    try {
        return make();
    } catch (const std::bad_alloc &) {
        throw Error(SHUTBOX_TOO_LARGE, std::string("there is no memory for ") + what + "; free some, or ask for less");
    }
}

#else

[[noreturn]] inline void refuse(const Error &error) {
    std::fprintf(stderr, "shutthebox: %s: %s\n", error.code().c_str(), error.what());
    std::fflush(stderr);
    std::abort();
}

template <class Make>
auto if_it_fits(const char *, Make make) {
    return make();
}

#endif

inline void check(shutbox_status status) {
    if (status != SHUTBOX_OK) refuse(*refusal(status));
}

/// Calls a function whose last parameter is its one output.
template <class T, class Function, class... Arguments>
T get(Function function, Arguments... arguments) {
    T value{};
    check(call(function, arguments..., &value));
    return value;
}

/// Calls a function that fills a buffer. Most answers fit at once, and so are worked out only once.
template <class T, class Function, class... Arguments>
std::vector<T> list(Function function, Arguments... arguments) {
    std::vector<T> items(1024 / sizeof(T));
    std::size_t count = 0;
    shutbox_status status = call(function, arguments..., items.data(), items.size(), &count);
    if (status == SHUTBOX_BUFFER_TOO_SMALL) {
        items.resize(count);
        status = call(function, arguments..., items.data(), items.size(), &count);
    }
    check(status);
    items.resize(count);
    return items;
}

/// As `list`, but a std::vector<bool> has no array that C could fill.
template <class Function, class Handle>
std::vector<bool> flags(Function function, const Handle *handle) {
    std::size_t count = 0;
    const shutbox_status status = function(handle, nullptr, 0, &count);
    if (status != SHUTBOX_BUFFER_TOO_SMALL) check(status);
    const auto items = std::make_unique<bool[]>(count);
    check(function(handle, items.get(), count, &count));
    return std::vector<bool>(items.get(), items.get() + count);
}

template <class Function, class... Arguments>
std::string text(Function function, Arguments... arguments) {
    return list<char>(function, arguments...).data();
}

}  // namespace detail

inline std::string Error::code() const { return detail::text(shutbox_status_name, status_); }

inline std::string Error::to_json() const {
    return detail::text(shutbox_error_to_json, status_, what(), reason().value_or("").c_str(), details().c_str());
}

}  // namespace shutthebox

#endif

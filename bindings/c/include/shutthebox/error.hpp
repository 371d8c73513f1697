// Calls into C, and refusals: what they tell, and how they leave a call, with exceptions and without.
#ifndef SHUTTHEBOX_ERROR_HPP
#define SHUTTHEBOX_ERROR_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "shutthebox.hpp needs C++17 or later; earlier C++ can use shutthebox.h"
#endif

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../shutthebox.h"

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
    /// Its name in every language, such as "illegal_move".
    std::string code() const;
    /// The cause, such as "wrong_sum", if it is one that a player can bring about.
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

/// Where the running call of this header keeps what a callback threw, until the library has returned. Callbacks run on
/// the thread that made the call. It is null in a call that a program makes to C itself, which has only the status.
inline thread_local std::exception_ptr *thrown = nullptr;

/// Runs a callback for the library. Once one has thrown, no other runs in that call of this header.
template <class Result, class Body>
Result shielded(Result failure, Body body) noexcept {
    if (thrown && *thrown) return failure;
    // The calls that the callback makes are its own.
    std::exception_ptr *const of_caller = std::exchange(thrown, nullptr);
    Result result = failure;
    try {
        result = body();
    } catch (...) {
        if (of_caller) *of_caller = std::current_exception();
    }
    thrown = of_caller;
    return result;
}

/// Calls a C function, and throws what a callback threw. It does so even after a success, since the last report of
/// progress comes too late to cancel.
template <class Function, class... Arguments>
shutbox_status call(Function function, Arguments... arguments) {
    std::exception_ptr caught;
    std::exception_ptr *const outer = std::exchange(thrown, &caught);
    const shutbox_status status = function(arguments...);
    thrown = outer;
    if (caught) std::rethrow_exception(caught);
    return status;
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

#else

[[noreturn]] inline void refuse(const Error &error) {
    std::fprintf(stderr, "shutthebox: %s: %s\n", error.code().c_str(), error.what());
    std::fflush(stderr);
    std::abort();
}

template <class Result, class Body>
Result shielded(Result, Body body) noexcept {
    return body();
}

template <class Function, class... Arguments>
shutbox_status call(Function function, Arguments... arguments) {
    return function(arguments...);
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

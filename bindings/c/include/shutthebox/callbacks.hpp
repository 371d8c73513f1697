// An exception must not enter the library. So a callback's exception is caught, and thrown again once the library has
// returned.
#ifndef SHUTTHEBOX_CALLBACKS_HPP
#define SHUTTHEBOX_CALLBACKS_HPP

#include <exception>
#include <utility>

#include "../shutthebox.h"

namespace shutthebox {
namespace detail {

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

/// Where the innermost `call` on this thread keeps what a callback threw. The pointer is null when a program calls C
/// directly, and such a program gets only the status.
inline thread_local std::exception_ptr *thrown = nullptr;

/// Runs a callback for the library, and answers `failure` if the callback throws. After that, no other callback runs in
/// the same `call`.
template <class Result, class Body>
Result shielded(Result failure, Body body) noexcept {
    if (thrown && *thrown) return failure;
    // The callback may call C directly, and an exception in there is not the caller's.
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

/// Calls a C function, and throws what a callback threw. That holds even after a success, since the last report of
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

#else

template <class Result, class Body>
Result shielded(Result, Body body) noexcept {
    return body();
}

template <class Function, class... Arguments>
shutbox_status call(Function function, Arguments... arguments) {
    return function(arguments...);
}

#endif

}  // namespace detail
}  // namespace shutthebox

#endif

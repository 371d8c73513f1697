// Threads, progress and cancelling.
#ifndef SHUTTHEBOX_WORK_HPP
#define SHUTTHEBOX_WORK_HPP

#include <cstddef>
#include <cstdint>
#include <functional>

#include "boundary.hpp"

namespace shutthebox {

/// How to run a long call, as in Work{1} or Work{0, report}. No setting changes a result.
struct Work {
    /// The most threads to use; 0 is one for each core.
    std::size_t threads = 0;
    /// Is told the fraction done, on the calling thread, and cancels by returning false.
    std::function<bool(double done)> progress = nullptr;
};

namespace detail {

/// The C form of `work`. The result points to `work`, and so must not outlive it.
inline auto to_work(const Work &work) {
    auto settings = Owner<shutbox_work, shutbox_work_clone, shutbox_work_free>::make(shutbox_work_new);
    check(shutbox_work_set_threads(settings.handle(), work.threads));
    if (work.progress) {
        const auto report = [](void *user, double done) noexcept -> std::int32_t {
            return !shielded(false, [&] { return static_cast<const Work *>(user)->progress(done); });
        };
        check(shutbox_work_set_progress(settings.handle(), report, const_cast<Work *>(&work)));
    }
    return settings;
}

}  // namespace detail
}  // namespace shutthebox

#endif

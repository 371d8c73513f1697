// The values of the options of rules and formats, as the numbers that C has for them.
#ifndef SHUTTHEBOX_OPTIONS_HPP
#define SHUTTHEBOX_OPTIONS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "values.hpp"

namespace shutthebox {
namespace detail {

/// What stands for an option of this type that is left out.
template <class T>
constexpr std::int64_t left_out = std::is_enum_v<T> ? SHUTBOX_NO_NAME : 0;

template <class T>
std::int64_t to_option(T value, shutbox_status) {
    return static_cast<std::int64_t>(value);
}

/// C would take a 0 for an option that is left out. So a given 0 is refused here, with the status `invalid`.
template <class T>
std::int64_t to_option(std::optional<T> value, shutbox_status invalid) {
    if (!value) return left_out<T>;
    const auto given = static_cast<std::int64_t>(*value);
    if (given == left_out<T>) {
        refuse(Error(invalid, "this option cannot be " + std::to_string(given) + "; std::nullopt leaves it out"));
    }
    return given;
}

template <class T>
T from_option(std::int64_t value) {
    if constexpr (std::is_scalar_v<T>) {
        return static_cast<T>(value);
    } else if constexpr (std::is_same_v<T, std::vector<int>>) {
        return from_bits(static_cast<std::uint64_t>(value));
    } else {
        using Given = typename T::value_type;
        return value == left_out<Given> ? T() : T(from_option<Given>(value));
    }
}

}  // namespace detail
}  // namespace shutthebox

#endif

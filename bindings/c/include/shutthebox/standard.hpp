// What the standard library asks of values: printing, and hashes for unordered containers.
#ifndef SHUTTHEBOX_STANDARD_HPP
#define SHUTTHEBOX_STANDARD_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <ostream>
#include <string>

#include "game.hpp"

namespace shutthebox {

/// Prints the name of any enum that name() takes.
template <class Enum, std::int32_t = detail::named(Enum{})>
std::ostream &operator<<(std::ostream &out, Enum value) {
    return out << name(value);
}
inline std::ostream &operator<<(std::ostream &out, const Action &action) { return out << action.describe(); }
inline std::ostream &operator<<(std::ostream &out, const Position &position) { return out << position.render(); }
inline std::ostream &operator<<(std::ostream &out, const Game &game) { return out << game.render(); }
inline std::ostream &operator<<(std::ostream &out, const Choice &choice) { return out << choice.describe(); }
inline std::ostream &operator<<(std::ostream &out, const Format &format) { return out << format.describe(); }
inline std::ostream &operator<<(std::ostream &out, const Rules &rules) { return out << rules.to_json(); }

}  // namespace shutthebox

template <>
struct std::hash<shutthebox::Action> {
    std::size_t operator()(const shutthebox::Action &action) const {
        // One bit for each tile, so that the order of the tiles does not matter. Any int gives a valid shift.
        std::uint32_t tiles = 0;
        for (const int tile : action.tiles) tiles |= std::uint32_t{1} << (static_cast<unsigned>(tile) % 32);
        return std::size_t{tiles} * 31 + static_cast<std::size_t>(action.dice);
    }
};

template <>
struct std::hash<shutthebox::Position> {
    std::size_t operator()(const shutthebox::Position &position) const {
        const auto bits = shutthebox::detail::get<std::uint64_t>(shutbox_position_hash, position.handle());
        return static_cast<std::size_t>(bits);
    }
};

template <>
struct std::hash<shutthebox::Format> {
    std::size_t operator()(const shutthebox::Format &format) const {
        return std::hash<std::string>()(format.to_json());
    }
};

template <>
struct std::hash<shutthebox::Rules> {
    std::size_t operator()(const shutthebox::Rules &rules) const {
        return static_cast<std::size_t>(shutthebox::detail::get<std::uint64_t>(shutbox_rules_hash, rules.handle()));
    }
};

#endif

// Plain values, and their C forms.
#ifndef SHUTTHEBOX_VALUES_HPP
#define SHUTTHEBOX_VALUES_HPP

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "names.hpp"

namespace shutthebox {

/// The numbers painted on some tiles.
using Tiles = std::vector<int>;
/// What the dice show; empty if there is no roll.
using Faces = std::vector<int>;

/// A roll in a game.
struct Roll {
    Faces faces;
    int total;
    /// Whether it has no answer, and so ended the turn.
    bool blocked;
};

/// A decision: to roll some dice, or to shut some tiles.
struct Action {
    ActionKind kind;
    int dice;
    Tiles tiles;

    static Action roll(int dice) { return {ActionKind::roll, dice, {}}; }
    static Action shut(Tiles tiles) { return {ActionKind::shut, 0, std::move(tiles)}; }
};

/// A legal action and what it is worth.
struct Choice {
    Action action;
    double value;
    /// How much worse than the best choice: never negative, and 0 for a tie.
    double loss;
    bool best;
};

namespace detail {

/// Refuses only what a set of bits cannot express. The library judges the rest.
template <class Bits>
Bits to_set(const std::vector<int> &numbers, shutbox_status status, const char *what) {
    Bits bits = 0;
    for (const int number : numbers) {
        const auto refuse = [&](const char *why) { throw Error(status, what + (" " + std::to_string(number)) + why); };
        if (number < 0 || number >= std::numeric_limits<Bits>::digits) refuse(" is out of range");
        if (bits >> number & 1) refuse(" is given twice");
        bits |= Bits{1} << number;
    }
    return bits;
}

inline shutbox_tiles to_bits(const Tiles &tiles) { return to_set<shutbox_tiles>(tiles, SHUTBOX_INVALID_TILES, "tile"); }

inline std::vector<int> from_bits(std::uint64_t bits) {
    std::vector<int> numbers;
    for (int number = 0; bits != 0; number++, bits >>= 1) {
        if (bits & 1) numbers.push_back(number);
    }
    return numbers;
}

/// Refuses only what the struct cannot hold.
inline shutbox_faces to_faces(const Faces &faces) {
    shutbox_faces rolled{};
    if (faces.empty() || faces.size() > std::size(rolled.faces)) {
        throw Error(SHUTBOX_INVALID_ROLL, "a roll cannot have " + std::to_string(faces.size()) + " faces");
    }
    for (const int face : faces) {
        const auto byte = static_cast<std::uint8_t>(face);
        if (byte != face) throw Error(SHUTBOX_INVALID_ROLL, "face " + std::to_string(face) + " is out of range");
        rolled.faces[rolled.count++] = byte;
    }
    return rolled;
}

inline Faces from_faces(const shutbox_faces &rolled) { return Faces(rolled.faces, rolled.faces + rolled.count); }

inline Roll from_roll(const shutbox_roll &roll) { return {from_faces(roll.faces), roll.total, roll.blocked}; }

inline shutbox_action to_action(const Action &action) {
    return {number(action.kind), action.dice, to_bits(action.tiles)};
}

inline Action from_action(const shutbox_action &action) {
    return {static_cast<ActionKind>(action.kind), action.dice, from_bits(action.tiles)};
}

template <class Function, class... Arguments>
std::vector<Choice> choices(Function function, Arguments... arguments) {
    return each(list<shutbox_choice>(function, arguments...), [](const shutbox_choice &it) {
        return Choice{from_action(it.action), it.value, it.loss, it.best};
    });
}

template <class T>
const T *or_null(const std::optional<T> &value) {
    return value ? &*value : nullptr;
}

}  // namespace detail

inline bool operator==(const Action &one, const Action &other) {
    return one.kind == other.kind && one.dice == other.dice &&
           detail::to_bits(one.tiles) == detail::to_bits(other.tiles);
}
inline bool operator!=(const Action &one, const Action &other) { return !(one == other); }

/// A roll that a question is about: a total such as 7, or faces such as {3, 4}.
class Throw {
public:
    Throw(int total) : value_{total, {}} {}
    Throw(const Faces &faces) : value_{0, detail::to_faces(faces)} {}
    Throw(std::initializer_list<int> faces) : Throw(Faces(faces)) {}

    shutbox_throw value() const noexcept { return value_; }

private:
    shutbox_throw value_;
};

}  // namespace shutthebox

#endif

// Plain values, and their C forms.
#ifndef SHUTTHEBOX_VALUES_HPP
#define SHUTTHEBOX_VALUES_HPP

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "names.hpp"

namespace shutthebox {

/// The numbers painted on some tiles. In a back row, the tile painted n is 12 + n.
using Tiles = std::vector<int>;
/// What the dice show; empty if there is no roll.
using Faces = std::vector<int>;

/// A roll in a game.
struct Roll {
    Faces faces;
    int total;
    /// Whether the roll has no answer, and so ended the turn.
    bool blocked;

    std::string to_json() const;

    friend bool operator==(const Roll &one, const Roll &other) {
        return one.faces == other.faces && one.total == other.total && one.blocked == other.blocked;
    }
    friend bool operator!=(const Roll &one, const Roll &other) { return !(one == other); }
};

/// A decision: to roll some dice, or to shut some tiles.
struct Action {
    ActionKind kind;
    int dice;
    Tiles tiles;

    static Action roll(int dice) { return {ActionKind::roll, dice, {}}; }
    static Action shut(Tiles tiles) {
        std::sort(tiles.begin(), tiles.end());
        return {ActionKind::shut, 0, std::move(tiles)};
    }

    static Action from_json(const std::string &json);
    /// Why from_json would refuse the text, or nothing if it would not.
    [[nodiscard]] static std::optional<Error> refusal_of_json(const std::string &json);
    std::string to_json() const;

    /// The action in words, such as "shut 3+5".
    std::string describe() const;
};

/// A legal action and what it is worth.
struct Choice {
    Action action;
    double value;
    /// How much worse than the best choice: never negative, and 0 for a tie.
    double loss;
    bool best;

    /// A choice will do wherever an action is wanted.
    operator Action() const { return action; }
    std::string to_json() const;
    /// A row such as "shut 3+5: 4.2500, loses 0.1250".
    std::string describe() const;
};

/// Each action that a strategy may take, with its probability.
using Policy = std::vector<std::pair<Action, double>>;

namespace detail {

inline shutbox_tiles to_bits(const Tiles &tiles) {
    return get<shutbox_tiles>(shutbox_tiles_from_list, tiles.data(), tiles.size());
}

inline std::vector<int> from_bits(std::uint64_t bits) {
    std::vector<int> numbers;
    for (int number = 0; bits != 0; number++, bits >>= 1) {
        if (bits & 1) numbers.push_back(number);
    }
    return numbers;
}

inline shutbox_faces to_faces(const Faces &faces) {
    return get<shutbox_faces>(shutbox_faces_from_list, faces.data(), faces.size());
}

inline Faces from_faces(const shutbox_faces &rolled) { return Faces(rolled.faces, rolled.faces + rolled.count); }

inline Roll from_roll(const shutbox_roll &roll) { return {from_faces(roll.faces), roll.total, roll.blocked}; }

inline shutbox_status fill_action(const Action &action, shutbox_action &plain) {
    plain = {number(action.kind), action.dice, 0};
    return shutbox_tiles_from_list(action.tiles.data(), action.tiles.size(), &plain.tiles);
}

inline shutbox_action to_action(const Action &action) {
    shutbox_action plain{};
    check(fill_action(action, plain));
    return plain;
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

template <class Function, class... Arguments>
Policy policy(Function function, Arguments... arguments) {
    return each(list<shutbox_action_probability>(function, arguments...),
                [](const shutbox_action_probability &it) { return std::pair(from_action(it.action), it.probability); });
}

}  // namespace detail

inline std::string Roll::to_json() const {
    const shutbox_roll plain{detail::to_faces(faces), static_cast<std::uint8_t>(total), blocked};
    return detail::text(shutbox_roll_to_json, plain);
}

inline std::string Choice::to_json() const {
    return detail::text(shutbox_choice_to_json, shutbox_choice{detail::to_action(action), best, value, loss});
}

inline std::string Choice::describe() const {
    return detail::text(shutbox_choice_describe, shutbox_choice{detail::to_action(action), best, value, loss});
}

inline Action Action::from_json(const std::string &json) {
    shutbox_action plain{};
    const auto error = detail::read_json(shutbox_action_from_json, SHUTBOX_INVALID_ARGUMENT, json, &plain);
    if (error) detail::refuse(*error);
    return detail::from_action(plain);
}

inline std::optional<Error> Action::refusal_of_json(const std::string &json) {
    shutbox_action plain{};
    return detail::read_json(shutbox_action_from_json, SHUTBOX_INVALID_ARGUMENT, json, &plain);
}

inline std::string Action::to_json() const { return detail::text(shutbox_action_to_json, detail::to_action(*this)); }

inline std::string Action::describe() const { return detail::text(shutbox_action_describe, detail::to_action(*this)); }

inline bool operator==(const Action &one, const Action &other) {
    return one.kind == other.kind && one.dice == other.dice &&
           std::is_permutation(one.tiles.begin(), one.tiles.end(), other.tiles.begin(), other.tiles.end());
}
inline bool operator!=(const Action &one, const Action &other) { return !(one == other); }

/// A roll that a question is about: a total such as 7, or faces such as {3, 4}.
class Throw {
public:
    Throw(int total) : value_{total, {}} {}
    Throw(const Faces &faces) : value_{0, detail::to_faces(faces)} {}
    Throw(std::initializer_list<int> faces) : Throw(Faces(faces)) {}

    /// The roll's form in C.
    shutbox_throw plain() const { return value_; }

private:
    shutbox_throw value_;
};

}  // namespace shutthebox

#endif

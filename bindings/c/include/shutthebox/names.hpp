// Enums, and the names that they have in saves and in the other languages.
#ifndef SHUTTHEBOX_NAMES_HPP
#define SHUTTHEBOX_NAMES_HPP

#include <cstdint>
#include <string>
#include <vector>

#include "boundary.hpp"

namespace shutthebox {

// generated: enums
enum class Preset : std::int32_t {
    classic = SHUTBOX_PRESET_CLASSIC,
    full_house = SHUTBOX_PRESET_FULL_HOUSE,
    digits = SHUTBOX_PRESET_DIGITS,
    tile_count = SHUTBOX_PRESET_TILE_COUNT,
    two_tiles = SHUTBOX_PRESET_TWO_TILES,
    jackpot = SHUTBOX_PRESET_JACKPOT,
    three_down = SHUTBOX_PRESET_THREE_DOWN,
    odds = SHUTBOX_PRESET_ODDS,
    evens = SHUTBOX_PRESET_EVENS,
    unlucky_seven = SHUTBOX_PRESET_UNLUCKY_SEVEN,
    twenty = SHUTBOX_PRESET_TWENTY,
    three_hundred = SHUTBOX_PRESET_THREE_HUNDRED,
    ten = SHUTBOX_PRESET_TEN,
    two_to_go = SHUTBOX_PRESET_TWO_TO_GO,
    three_to_go = SHUTBOX_PRESET_THREE_TO_GO,
    double_shutter = SHUTBOX_PRESET_DOUBLE_SHUTTER,
    any_faces = SHUTBOX_PRESET_ANY_FACES,
    arithmetic = SHUTBOX_PRESET_ARITHMETIC,
};

enum class Scoring : std::int32_t {
    sum = SHUTBOX_SCORING_SUM,
    count = SHUTBOX_SCORING_COUNT,
    digits = SHUTBOX_SCORING_DIGITS,
};

enum class OneDie : std::int32_t {
    never = SHUTBOX_ONE_DIE_NEVER,
    high_shut = SHUTBOX_ONE_DIE_HIGH_SHUT,
    low_total = SHUTBOX_ONE_DIE_LOW_TOTAL,
};

enum class MoveRule : std::int32_t {
    sum = SHUTBOX_MOVES_SUM,
    face_or_sum = SHUTBOX_MOVES_FACE_OR_SUM,
    faces_or_total = SHUTBOX_MOVES_FACES_OR_TOTAL,
};

enum class BackRow : std::int32_t {
    same = SHUTBOX_BACK_ROW_SAME,
    reversed = SHUTBOX_BACK_ROW_REVERSED,
};

enum class FormatKind : std::int32_t {
    solo = SHUTBOX_FORMAT_SOLO,
    rounds = SHUTBOX_FORMAT_ROUNDS,
    duel = SHUTBOX_FORMAT_DUEL,
};

enum class Phase : std::int32_t {
    roll = SHUTBOX_PHASE_ROLL,
    shut = SHUTBOX_PHASE_SHUT,
    over = SHUTBOX_PHASE_OVER,
};

enum class Level : std::int32_t {
    easy = SHUTBOX_LEVEL_EASY,
    greedy = SHUTBOX_LEVEL_GREEDY,
    medium = SHUTBOX_LEVEL_MEDIUM,
    hard = SHUTBOX_LEVEL_HARD,
    perfect = SHUTBOX_LEVEL_PERFECT,
    expert = SHUTBOX_LEVEL_EXPERT,
};

enum class Severity : std::int32_t {
    best = SHUTBOX_SEVERITY_BEST,
    slight = SHUTBOX_SEVERITY_SLIGHT,
    mistake = SHUTBOX_SEVERITY_MISTAKE,
    blunder = SHUTBOX_SEVERITY_BLUNDER,
};
// end generated

enum class Objective : std::int32_t {
    score = SHUTBOX_OBJECTIVE_SCORE,
    shut = SHUTBOX_OBJECTIVE_SHUT,
    /// Those of Solver::target and Solver::payoff.
    target = SHUTBOX_OBJECTIVE_TARGET,
    payoff = SHUTBOX_OBJECTIVE_PAYOFF,
};

enum class Sight : std::int32_t {
    own_box = SHUTBOX_SIGHT_OWN_BOX,
    standing = SHUTBOX_SIGHT_STANDING,
    everything = SHUTBOX_SIGHT_EVERYTHING,
};

enum class ActionKind : std::int32_t {
    roll = SHUTBOX_ACTION_ROLL,
    shut = SHUTBOX_ACTION_SHUT,
};

enum class EventKind : std::int32_t {
    roll = SHUTBOX_EVENT_ROLL,
    shut = SHUTBOX_EVENT_SHUT,
    turn_end = SHUTBOX_EVENT_TURN_END,
};

namespace detail {

// generated: named
constexpr std::int32_t named(Preset) { return SHUTBOX_NAMED_PRESET; }
constexpr std::int32_t named(Scoring) { return SHUTBOX_NAMED_SCORING; }
constexpr std::int32_t named(OneDie) { return SHUTBOX_NAMED_ONE_DIE; }
constexpr std::int32_t named(MoveRule) { return SHUTBOX_NAMED_MOVE_RULE; }
constexpr std::int32_t named(BackRow) { return SHUTBOX_NAMED_BACK_ROW; }
constexpr std::int32_t named(FormatKind) { return SHUTBOX_NAMED_FORMAT_KIND; }
constexpr std::int32_t named(Phase) { return SHUTBOX_NAMED_PHASE; }
constexpr std::int32_t named(Level) { return SHUTBOX_NAMED_LEVEL; }
constexpr std::int32_t named(Severity) { return SHUTBOX_NAMED_SEVERITY; }
// end generated

template <class Enum>
constexpr std::int32_t number(Enum value) {
    return static_cast<std::int32_t>(value);
}

}  // namespace detail

/// The name of a Preset, FormatKind, Phase, Level or Severity, or of the value of a rule, such as a Scoring.
template <class Enum, std::int32_t Named = detail::named(Enum{})>
std::string name(Enum value) {
    return detail::text(shutbox_name_of, Named, detail::number(value));
}

/// The value with this name, as in parse<Level>("hard").
template <class Enum, std::int32_t Named = detail::named(Enum{})>
Enum parse(const std::string &name) {
    return static_cast<Enum>(detail::get<std::int32_t>(shutbox_value_of, Named, detail::c_text(name)));
}

/// Every value of such an enum, as in all<Preset>().
template <class Enum, std::int32_t Named = detail::named(Enum{})>
std::vector<Enum> all() {
    std::vector<Enum> values;
    for (std::int32_t at = 0, count = detail::get<std::int32_t>(shutbox_count_of, Named); at < count; at++) {
        values.push_back(static_cast<Enum>(at));
    }
    return values;
}

}  // namespace shutthebox

#endif

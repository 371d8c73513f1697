// Rules.
#ifndef SHUTTHEBOX_RULES_HPP
#define SHUTTHEBOX_RULES_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "answers.hpp"
#include "options.hpp"

namespace shutthebox {

class Rules;

/// Rules in the making, as in Rules(RulesOptions().tiles(12).scoring(Scoring::count)).
/// Each call returns changed options, and leaves these as they are.
class [[nodiscard]] RulesOptions
    : public detail::Owner<shutbox_rules_options, shutbox_rules_options_clone, shutbox_rules_options_free> {
public:
    explicit RulesOptions(Preset preset = Preset::classic)
        : Owner(make(shutbox_rules_options_new, detail::number(preset))) {}
    /// Starts from `rules`, to change some of them.
    explicit RulesOptions(const Rules &rules);

    /// Tiles 1 to `count` start open, in each row.
    RulesOptions tiles(int count) const { return set(SHUTBOX_RULE_TILE_COUNT, count); }
    /// Exactly these tiles start open.
    RulesOptions tiles(const Tiles &open) const { return set(SHUTBOX_RULE_TILES, open); }
    RulesOptions tiles(std::initializer_list<int> open) const { return tiles(Tiles(open)); }
    // generated: setters
    /// What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236).
    RulesOptions scoring(Scoring value) const { return set(SHUTBOX_RULE_SCORING, value); }
    /// When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
    /// not (`low_total`).
    RulesOptions one_die(OneDie value) const { return set(SHUTBOX_RULE_ONE_DIE, value); }
    /// Whether one die, where allowed, is the only choice.
    RulesOptions one_die_forced(bool value) const { return set(SHUTBOX_RULE_ONE_DIE_FORCED, value); }
    /// How many dice there are, from 1 to 4.
    RulesOptions dice(int value) const { return set(SHUTBOX_RULE_DICE, value); }
    /// How many sides a die has: 2 or more, with dice times sides at most 24.
    RulesOptions sides(int value) const { return set(SHUTBOX_RULE_SIDES, value); }
    /// Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
    /// (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
    RulesOptions moves(MoveRule value) const { return set(SHUTBOX_RULE_MOVES, value); }
    /// The most tiles in one move, if there is a limit.
    RulesOptions max_tiles(std::optional<int> value) const { return set(SHUTBOX_RULE_MAX_TILES, value); }
    /// The totals that block whatever is open.
    RulesOptions losing_totals(const std::vector<int> &value) const { return set(SHUTBOX_RULE_LOSING_TOTALS, value); }
    /// Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open.
    RulesOptions one_die_after(const std::vector<int> &value) const { return set(SHUTBOX_RULE_ONE_DIE_AFTER, value); }
    /// A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n.
    RulesOptions back_row(std::optional<BackRow> value) const { return set(SHUTBOX_RULE_BACK_ROW, value); }
    /// With a back row: how many times an open front tile counts in the score, from 1 to 9.
    RulesOptions front_weight(int value) const { return set(SHUTBOX_RULE_FRONT_WEIGHT, value); }
    /// Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides.
    RulesOptions one_die_limit(std::optional<int> value) const { return set(SHUTBOX_RULE_ONE_DIE_LIMIT, value); }
    /// The first move of a turn must include this tile. A first roll with no such move blocks.
    RulesOptions first_tile(std::optional<int> value) const { return set(SHUTBOX_RULE_FIRST_TILE, value); }
    // end generated
    /// With one row: what answers each of some rolls. Any other roll keeps the answers of `moves`.
    RulesOptions answers(const Answers &table) const {
        const auto entries = detail::to_answers(table);
        return detail::changed(*this, shutbox_rules_options_set_answers, entries.data(), entries.size());
    }
    /// Under `sum` scoring: for each of some tiles, what it costs in place of its number, from 1 to 10,000.
    RulesOptions points(const std::map<int, int> &by_tile) const {
        std::vector<shutbox_tile_points> entries;
        for (const auto &entry : by_tile) entries.push_back({entry.first, entry.second});
        return detail::changed(*this, shutbox_rules_options_set_points, entries.data(), entries.size());
    }

private:
    template <class T>
    RulesOptions set(std::int32_t rule, T value) const {
        return detail::changed(*this, shutbox_rules_options_set, rule, detail::to_option(value, SHUTBOX_INVALID_RULES));
    }
    RulesOptions set(std::int32_t rule, const std::vector<int> &numbers) const {
        return detail::changed(*this, shutbox_rules_options_set_list, rule, numbers.data(), numbers.size());
    }
};

/// Rolls that the rules cannot tell apart, and their odds.
struct Outcome {
    Faces faces;
    int total;
    std::uint32_t ways;
    double probability;

    std::string to_json() const {
        const shutbox_outcome plain{detail::to_faces(faces), static_cast<std::uint8_t>(total), ways, probability};
        return detail::text(shutbox_outcome_to_json, plain);
    }
};

/// The rules of one turn. A Preset will do wherever they are wanted.
class Rules : public detail::Owner<shutbox_rules, shutbox_rules_clone, shutbox_rules_free> {
public:
    Rules(Preset preset = Preset::classic) : Owner(make(shutbox_rules_new_preset, detail::number(preset))) {}
    explicit Rules(const RulesOptions &options) : Owner(make(shutbox_rules_new, options.handle())) {}
    explicit Rules(Owner owner) : Owner(std::move(owner)) {}

    /// By the name of a Preset, or one that rule sheets use, such as "Thai".
    static Rules preset(const std::string &name) { return parse<Preset>(name); }
    static Rules from_json(const std::string &json) {
        return Rules(load(shutbox_rules_from_json, SHUTBOX_INVALID_RULES, json));
    }
    /// Why from_json would refuse the text, or nothing if it would not.
    [[nodiscard]] static std::optional<Error> refusal_of_json(const std::string &json) {
        return refusal_of_load(shutbox_rules_from_json, SHUTBOX_INVALID_RULES, json);
    }
    std::string to_json() const { return detail::text(shutbox_rules_to_json, handle()); }

    // generated: getters
    /// The tiles that start open: a count, for tiles 1 to n, or a list. Each is from 1 to 24.
    Tiles tiles() const { return get<Tiles>(SHUTBOX_RULE_TILES); }
    /// What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236).
    Scoring scoring() const { return get<Scoring>(SHUTBOX_RULE_SCORING); }
    /// When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
    /// not (`low_total`).
    OneDie one_die() const { return get<OneDie>(SHUTBOX_RULE_ONE_DIE); }
    /// Whether one die, where allowed, is the only choice.
    bool one_die_forced() const { return get<bool>(SHUTBOX_RULE_ONE_DIE_FORCED); }
    /// How many dice there are, from 1 to 4.
    int dice() const { return get<int>(SHUTBOX_RULE_DICE); }
    /// How many sides a die has: 2 or more, with dice times sides at most 24.
    int sides() const { return get<int>(SHUTBOX_RULE_SIDES); }
    /// Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
    /// (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
    MoveRule moves() const { return get<MoveRule>(SHUTBOX_RULE_MOVES); }
    /// The most tiles in one move, if there is a limit.
    std::optional<int> max_tiles() const { return get<std::optional<int>>(SHUTBOX_RULE_MAX_TILES); }
    /// The totals that block whatever is open.
    std::vector<int> losing_totals() const { return get<std::vector<int>>(SHUTBOX_RULE_LOSING_TOTALS); }
    /// Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open.
    std::vector<int> one_die_after() const { return get<std::vector<int>>(SHUTBOX_RULE_ONE_DIE_AFTER); }
    /// A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n.
    std::optional<BackRow> back_row() const { return get<std::optional<BackRow>>(SHUTBOX_RULE_BACK_ROW); }
    /// With a back row: how many times an open front tile counts in the score, from 1 to 9.
    int front_weight() const { return get<int>(SHUTBOX_RULE_FRONT_WEIGHT); }
    /// Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides.
    std::optional<int> one_die_limit() const { return get<std::optional<int>>(SHUTBOX_RULE_ONE_DIE_LIMIT); }
    /// The first move of a turn must include this tile. A first roll with no such move blocks.
    std::optional<int> first_tile() const { return get<std::optional<int>>(SHUTBOX_RULE_FIRST_TILE); }
    // end generated
    /// The rolls that have answers of their own, each by its rising faces.
    Answers answers() const {
        return detail::from_answers(detail::list<shutbox_answer>(shutbox_rules_answers, handle()));
    }
    /// The tiles that do not cost their number, each with its points.
    std::map<int, int> points() const {
        std::map<int, int> by_tile;
        for (const auto &it : detail::list<shutbox_tile_points>(shutbox_rules_points, handle())) {
            by_tile.emplace(it.tile, it.points);
        }
        return by_tile;
    }

    /// A box as text, such as "[1][2] . [4]". A back row is a line above.
    std::string render(const Tiles &open) const {
        return detail::text(shutbox_rules_render, handle(), detail::to_bits(open));
    }
    /// The rules in sentences: a line each for the tiles, the dice, the moves and the score.
    std::string describe() const { return detail::text(shutbox_rules_describe, handle()); }
    /// The action in words, which name a back tile as "back 7".
    std::string describe_action(const Action &action) const {
        return detail::text(shutbox_rules_describe_action, handle(), detail::to_action(action));
    }
    /// The number that is painted on a tile: the tile itself, or 12 less in a back row.
    int number(int tile) const { return detail::get<std::int32_t>(shutbox_rules_number, handle(), tile); }
    /// Whether rolls with the same total can have different answers.
    bool faces_matter() const { return detail::get<bool>(shutbox_rules_faces_matter, handle()); }
    /// The open tiles that no other hides.
    Tiles in_view(const Tiles &open) const {
        return detail::from_bits(detail::get<shutbox_tiles>(shutbox_rules_in_view, handle(), detail::to_bits(open)));
    }
    /// Each column from left to right, with its tiles from the front to the back.
    std::vector<std::vector<int>> layout() const {
        return detail::each(detail::list<shutbox_column>(shutbox_rules_layout, handle()), [](shutbox_column it) {
            return it.back == 0 ? std::vector<int>{it.front} : std::vector<int>{it.front, it.back};
        });
    }
    std::size_t box_count() const { return detail::get<std::size_t>(shutbox_rules_box_count, handle()); }
    std::uint64_t worst_score() const { return detail::get<std::uint64_t>(shutbox_rules_worst_score, handle()); }

    /// Every way to answer `roll`, in canonical order. None means blocked.
    std::vector<Tiles> legal_moves(const Tiles &open, Throw roll) const {
        return detail::each(
            detail::list<shutbox_tiles>(shutbox_rules_legal_moves, handle(), detail::to_bits(open), roll.plain()),
            detail::from_bits);
    }
    std::vector<int> dice_options(const Tiles &open) const {
        return detail::list<std::int32_t>(shutbox_rules_dice_options, handle(), detail::to_bits(open));
    }
    std::vector<Outcome> rolls() const { return rolls(dice()); }
    std::vector<Outcome> rolls(int dice) const {
        return detail::each(detail::list<shutbox_outcome>(shutbox_rules_rolls, handle(), dice), [](const auto &it) {
            return Outcome{detail::from_faces(it.faces), it.total, it.ways, it.probability};
        });
    }
    std::uint64_t score(const Tiles &open) const {
        return detail::get<std::uint64_t>(shutbox_rules_score, handle(), detail::to_bits(open));
    }
    /// The place of a box among Solver::values().
    std::size_t index(const Tiles &open) const {
        return detail::get<std::size_t>(shutbox_rules_index, handle(), detail::to_bits(open));
    }
    /// Every box, each at its index: the shut one first, the full one last.
    std::vector<Tiles> boxes() const {
        return detail::each(detail::list<shutbox_tiles>(shutbox_rules_boxes, handle()), detail::from_bits);
    }

    friend bool operator==(const Rules &one, const Rules &other) {
        return detail::get<bool>(shutbox_rules_equals, one.handle(), other.handle());
    }
    friend bool operator!=(const Rules &one, const Rules &other) { return !(one == other); }

private:
    template <class T>
    T get(std::int32_t rule) const {
        return detail::from_option<T>(detail::get<std::int64_t>(shutbox_rules_get, handle(), rule));
    }
};

inline RulesOptions::RulesOptions(const Rules &rules) : Owner(make(shutbox_rules_options_from_rules, rules.handle())) {}

}  // namespace shutthebox

#endif

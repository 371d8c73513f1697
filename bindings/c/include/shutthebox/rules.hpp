// Rules and formats.
#ifndef SHUTTHEBOX_RULES_HPP
#define SHUTTHEBOX_RULES_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "values.hpp"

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

    /// Tiles 1 to `count` start open.
    RulesOptions tiles(int count) const { return set(SHUTBOX_RULE_TILE_COUNT, count); }
    /// Exactly these tiles start open.
    RulesOptions tiles(const Tiles &open) const { return set_list(shutbox_rules_options_set_tiles, open); }
    RulesOptions tiles(std::initializer_list<int> open) const { return tiles(Tiles(open)); }
    RulesOptions scoring(Scoring rule) const { return set(SHUTBOX_RULE_SCORING, detail::number(rule)); }
    RulesOptions one_die(OneDie rule) const { return set(SHUTBOX_RULE_ONE_DIE, detail::number(rule)); }
    RulesOptions one_die_forced(bool forced) const { return set(SHUTBOX_RULE_ONE_DIE_FORCED, forced); }
    RulesOptions dice(int count) const { return set(SHUTBOX_RULE_DICE, count); }
    RulesOptions sides(int count) const { return set(SHUTBOX_RULE_SIDES, count); }
    RulesOptions moves(MoveRule rule) const { return set(SHUTBOX_RULE_MOVES, detail::number(rule)); }
    /// std::nullopt or 0 is no limit.
    RulesOptions max_tiles(std::optional<int> most) const { return set(SHUTBOX_RULE_MAX_TILES, most.value_or(0)); }
    RulesOptions losing_totals(const std::vector<int> &totals) const {
        return set_list(shutbox_rules_options_set_losing_totals, totals);
    }

private:
    RulesOptions set(std::int32_t rule, std::int64_t value) const {
        return detail::changed(*this, shutbox_rules_options_set, rule, value);
    }
    template <class Function>
    RulesOptions set_list(Function function, const std::vector<int> &numbers) const {
        return detail::changed(*this, function, numbers.data(), numbers.size());
    }
};

/// Rolls that the rules cannot tell apart, and their odds.
struct Outcome {
    Faces faces;
    int total;
    std::uint32_t ways;
    double probability;
};

/// The rules of one turn. A Preset will do wherever they are wanted.
class Rules : public detail::Owner<shutbox_rules, shutbox_rules_clone, shutbox_rules_free> {
public:
    Rules(Preset preset = Preset::classic) : Owner(make(shutbox_rules_new_preset, detail::number(preset))) {}
    explicit Rules(const RulesOptions &options) : Owner(make(shutbox_rules_new, options.handle())) {}
    explicit Rules(Owner owner) : Owner(std::move(owner)) {}

    static Rules preset(const std::string &name) { return parse<Preset>(name); }
    static Rules from_json(const std::string &json) {
        return Rules(make(shutbox_rules_from_json, detail::c_text(json, SHUTBOX_INVALID_RULES)));
    }
    std::string to_json() const { return detail::text(shutbox_rules_to_json, handle()); }

    Tiles tiles() const { return detail::from_bits(get<std::uint64_t>(SHUTBOX_RULE_TILES)); }
    Scoring scoring() const { return get<Scoring>(SHUTBOX_RULE_SCORING); }
    OneDie one_die() const { return get<OneDie>(SHUTBOX_RULE_ONE_DIE); }
    bool one_die_forced() const { return get<bool>(SHUTBOX_RULE_ONE_DIE_FORCED); }
    int dice() const { return get<int>(SHUTBOX_RULE_DICE); }
    int sides() const { return get<int>(SHUTBOX_RULE_SIDES); }
    MoveRule moves() const { return get<MoveRule>(SHUTBOX_RULE_MOVES); }
    std::optional<int> max_tiles() const {
        const int most = get<int>(SHUTBOX_RULE_MAX_TILES);
        return most == 0 ? std::nullopt : std::optional(most);
    }
    std::vector<int> losing_totals() const { return detail::from_bits(get<std::uint64_t>(SHUTBOX_RULE_LOSING_TOTALS)); }
    std::size_t box_count() const { return detail::get<std::size_t>(shutbox_rules_box_count, handle()); }
    std::uint64_t worst_score() const { return detail::get<std::uint64_t>(shutbox_rules_worst_score, handle()); }

    /// Every way to answer `roll`, in canonical order. None means blocked.
    std::vector<Tiles> legal_moves(const Tiles &open, Throw roll) const {
        return detail::each(
            detail::list<shutbox_tiles>(shutbox_rules_legal_moves, handle(), detail::to_bits(open), roll.value_),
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

    friend bool operator==(const Rules &one, const Rules &other) { return one.to_json() == other.to_json(); }
    friend bool operator!=(const Rules &one, const Rules &other) { return !(one == other); }

private:
    template <class T>
    T get(std::int32_t rule) const {
        return static_cast<T>(detail::get<std::int64_t>(shutbox_rules_get, handle(), rule));
    }
};

inline RulesOptions::RulesOptions(const Rules &rules) : Owner(make(shutbox_rules_options_from_rules, rules.handle())) {}

/// How turns make up a game. A FormatKind will do wherever one is wanted.
class Format : public detail::Owner<shutbox_format, shutbox_format_clone, shutbox_format_free> {
public:
    Format(FormatKind kind = FormatKind::solo) : Owner(make(shutbox_format_new, detail::number(kind))) {}
    explicit Format(Owner owner) : Owner(std::move(owner)) {}

    static Format solo() { return FormatKind::solo; }
    static Format duel() { return FormatKind::duel; }
    static Format rounds() { return FormatKind::rounds; }
    static Format rounds(int count, int players = rounds().players(), bool shut_wins = rounds().shut_wins()) {
        return Format(make(shutbox_format_new_rounds, count, players, shut_wins));
    }

    FormatKind kind() const {
        return static_cast<FormatKind>(detail::get<std::int32_t>(shutbox_format_get_kind, handle()));
    }
    int count() const { return detail::get<std::int32_t>(shutbox_format_count, handle()); }
    int players() const { return detail::get<std::int32_t>(shutbox_format_players, handle()); }
    bool shut_wins() const { return detail::get<bool>(shutbox_format_shut_wins, handle()); }
    /// The format in words.
    std::string describe() const { return detail::text(shutbox_format_describe, handle()); }

    friend bool operator==(const Format &one, const Format &other) { return one.describe() == other.describe(); }
    friend bool operator!=(const Format &one, const Format &other) { return !(one == other); }
};

}  // namespace shutthebox

#endif

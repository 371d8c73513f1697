// Formats.
#ifndef SHUTTHEBOX_FORMAT_HPP
#define SHUTTHEBOX_FORMAT_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "options.hpp"

namespace shutthebox {

class Format;

/// A format in the making, as in Format(FormatOptions().players(4).limit(45)).
/// Each call returns changed options, and leaves these as they are.
class [[nodiscard]] FormatOptions
    : public detail::Owner<shutbox_format_options, shutbox_format_options_clone, shutbox_format_options_free> {
public:
    /// Rounds have every option, and a duel has its players.
    explicit FormatOptions(FormatKind kind = FormatKind::rounds)
        : Owner(make(shutbox_format_options_new, detail::number(kind))) {}
    /// Starts from `format`, to change some of its options.
    explicit FormatOptions(const Format &format);

    // generated: setters
    /// How many turns each player has, from 1 to 50. Left out, it is 5, or with a limit as many as it takes.
    FormatOptions count(std::optional<int> value) const { return set(SHUTBOX_FORMAT_OPTION_COUNT, value); }
    /// How many seats there are, up to 8.
    FormatOptions players(int value) const { return set(SHUTBOX_FORMAT_OPTION_PLAYERS, value); }
    /// Whether whoever shuts the box wins alone and at once.
    FormatOptions shut_wins(bool value) const { return set(SHUTBOX_FORMAT_OPTION_SHUT_WINS, value); }
    /// The game ends after the first round that leaves any total at or above this.
    FormatOptions limit(std::optional<int> value) const { return set(SHUTBOX_FORMAT_OPTION_LIMIT, value); }
    /// Whether seats at or above the limit drop out instead, until fewer than two are left.
    FormatOptions knockout(bool value) const { return set(SHUTBOX_FORMAT_OPTION_KNOCKOUT, value); }
    /// Whether each round starts one seat later than the one before.
    FormatOptions rotate(bool value) const { return set(SHUTBOX_FORMAT_OPTION_ROTATE, value); }
    // end generated
    /// Each seat's total at the start, from 0 up and below any limit.
    FormatOptions handicap(const std::vector<int> &totals) const {
        return detail::changed(*this, shutbox_format_options_set_handicap, totals.data(), totals.size());
    }

private:
    template <class T>
    FormatOptions set(std::int32_t option, T value) const {
        const std::int64_t number = detail::to_option(value, SHUTBOX_INVALID_FORMAT);
        return detail::changed(*this, shutbox_format_options_set, option, number);
    }
};

/// How turns make up a game. A FormatKind will do wherever one is wanted.
class Format : public detail::Owner<shutbox_format, shutbox_format_clone, shutbox_format_free> {
public:
    Format(FormatKind kind = FormatKind::solo) : Owner(make(shutbox_format_new, detail::number(kind))) {}
    explicit Format(const FormatOptions &options) : Owner(make(shutbox_format_from_options, options.handle())) {}
    explicit Format(Owner owner) : Owner(std::move(owner)) {}

    static Format solo() { return FormatKind::solo; }
    static Format duel() { return FormatKind::duel; }
    static Format duel(int players) { return Format(make(shutbox_format_new_duel, players)); }
    static Format rounds() { return FormatKind::rounds; }
    static Format rounds(int count, int players = rounds().players(), bool shut_wins = rounds().shut_wins()) {
        return Format(make(shutbox_format_new_rounds, count, players, shut_wins));
    }

    static Format from_json(const std::string &json) {
        return Format(load(shutbox_format_from_json, SHUTBOX_INVALID_FORMAT, json));
    }
    /// Why from_json would refuse the text, or nothing if it would not.
    [[nodiscard]] static std::optional<Error> refusal_of_json(const std::string &json) {
        return refusal_of_load(shutbox_format_from_json, SHUTBOX_INVALID_FORMAT, json);
    }
    std::string to_json() const { return detail::text(shutbox_format_to_json, handle()); }

    FormatKind kind() const {
        return static_cast<FormatKind>(detail::get<std::int32_t>(shutbox_format_get_kind, handle()));
    }
    // generated: getters
    /// How many turns each player has, from 1 to 50. Left out, it is 5, or with a limit as many as it takes.
    std::optional<int> count() const { return get<std::optional<int>>(SHUTBOX_FORMAT_OPTION_COUNT); }
    /// How many seats there are, up to 8.
    int players() const { return get<int>(SHUTBOX_FORMAT_OPTION_PLAYERS); }
    /// Whether whoever shuts the box wins alone and at once.
    bool shut_wins() const { return get<bool>(SHUTBOX_FORMAT_OPTION_SHUT_WINS); }
    /// The game ends after the first round that leaves any total at or above this.
    std::optional<int> limit() const { return get<std::optional<int>>(SHUTBOX_FORMAT_OPTION_LIMIT); }
    /// Whether seats at or above the limit drop out instead, until fewer than two are left.
    bool knockout() const { return get<bool>(SHUTBOX_FORMAT_OPTION_KNOCKOUT); }
    /// Whether each round starts one seat later than the one before.
    bool rotate() const { return get<bool>(SHUTBOX_FORMAT_OPTION_ROTATE); }
    // end generated
    /// Each seat's total at the start; empty if all start from 0.
    std::vector<int> handicap() const { return detail::list<std::int32_t>(shutbox_format_handicap, handle()); }

    /// The format in words.
    std::string describe() const { return detail::text(shutbox_format_describe, handle()); }

    friend bool operator==(const Format &one, const Format &other) { return one.to_json() == other.to_json(); }
    friend bool operator!=(const Format &one, const Format &other) { return !(one == other); }

private:
    template <class T>
    T get(std::int32_t option) const {
        return detail::from_option<T>(detail::get<std::int64_t>(shutbox_format_get, handle(), option));
    }
};

inline FormatOptions::FormatOptions(const Format &format)
    : Owner(make(shutbox_format_options_from_format, format.handle())) {}

}  // namespace shutthebox

#endif

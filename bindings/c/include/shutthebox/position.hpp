// Positions.
#ifndef SHUTTHEBOX_POSITION_HPP
#define SHUTTHEBOX_POSITION_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "format.hpp"
#include "rules.hpp"

namespace shutthebox {
namespace detail {

/// What a Position and a Game both tell.
template <class Self>
class PositionFields {
public:
    Rules rules() const { return Rules(Rules::make(shutbox_position_rules, at())); }
    Format format() const { return Format(Format::make(shutbox_position_format, at())); }
    Phase phase() const { return static_cast<Phase>(detail::get<std::int32_t>(shutbox_position_phase, at())); }
    bool is_over() const { return phase() == Phase::over; }
    int player() const { return detail::get<std::int32_t>(shutbox_position_player, at()); }
    int round() const { return detail::get<std::int32_t>(shutbox_position_round, at()); }
    Tiles open() const { return detail::from_bits(detail::get<shutbox_tiles>(shutbox_position_open, at())); }
    Faces faces() const { return detail::from_faces(detail::get<shutbox_faces>(shutbox_position_faces, at())); }
    std::vector<Tiles> boxes() const {
        return detail::each(detail::list<shutbox_tiles>(shutbox_position_boxes, at()), detail::from_bits);
    }
    std::vector<std::uint64_t> scores() const { return detail::list<std::uint64_t>(shutbox_position_scores, at()); }
    std::vector<bool> finished() const { return flags(shutbox_position_finished, at()); }
    /// For each seat, whether it has dropped out of a knockout before this round.
    std::vector<bool> knocked_out() const { return flags(shutbox_position_knocked_out, at()); }
    std::vector<int> winners() const { return detail::list<std::int32_t>(shutbox_position_winners, at()); }
    std::vector<int> dice_options() const { return detail::list<std::int32_t>(shutbox_position_dice_options, at()); }
    std::vector<Tiles> legal_moves() const {
        return detail::each(detail::list<shutbox_tiles>(shutbox_position_legal_moves, at()), detail::from_bits);
    }
    std::vector<Action> actions() const {
        return detail::each(detail::list<shutbox_action>(shutbox_position_actions, at()), detail::from_action);
    }
    /// The hint of an Advisor that the library makes for this game, and keeps until another game needs one.
    std::vector<Choice> hint() const { return detail::choices(shutbox_position_hint, at()); }
    /// Why the action would be refused here, or nothing if it is legal. No numbers make this call itself fail.
    [[nodiscard]] std::optional<Error> refusal_of(const Action &action) const {
        shutbox_action plain{};
        if (auto error = refusal(detail::fill_action(action, plain))) return error;
        return refusal(shutbox_position_check(at(), plain));
    }
    /// The position in words.
    std::string describe() const { return detail::text(shutbox_position_describe, at()); }

private:
    friend Self;
    PositionFields() {}
    const shutbox_position *at() const { return static_cast<const Self &>(*this).position_handle(); }
};

}  // namespace detail

/// A position in the making, as in Position(PositionOptions(rules).open({1, 2, 4})). The rest is as at the start.
/// Each call returns changed options, and leaves these as they are.
class [[nodiscard]] PositionOptions
    : public detail::Owner<shutbox_position_options, shutbox_position_options_clone, shutbox_position_options_free> {
public:
    explicit PositionOptions(const Rules &rules = {}, const Format &format = {})
        : Owner(make(shutbox_position_options_new, rules.handle(), format.handle())) {}

    PositionOptions player(int seat) const { return set(shutbox_position_options_set_player, seat); }
    PositionOptions round(int number) const { return set(shutbox_position_options_set_round, number); }
    PositionOptions open(const Tiles &tiles) const {
        return set(shutbox_position_options_set_open, detail::to_bits(tiles));
    }
    PositionOptions faces(const Faces &rolled) const {
        return set(shutbox_position_options_set_faces, detail::to_faces(rolled));
    }
    PositionOptions boxes(const std::vector<Tiles> &seats) const {
        return set(shutbox_position_options_set_boxes, detail::each(seats, detail::to_bits).data(), seats.size());
    }
    PositionOptions scores(const std::vector<std::uint64_t> &seats) const {
        return set(shutbox_position_options_set_scores, seats.data(), seats.size());
    }
    PositionOptions finished(const std::vector<bool> &seats) const {
        return set_flags(shutbox_position_options_set_finished, seats);
    }
    PositionOptions knocked_out(const std::vector<bool> &seats) const {
        return set_flags(shutbox_position_options_set_knocked_out, seats);
    }

private:
    template <class Function>
    PositionOptions set_flags(Function function, const std::vector<bool> &seats) const {
        const auto flags = std::make_unique<bool[]>(seats.size());
        std::copy(seats.begin(), seats.end(), flags.get());
        return set(function, flags.get(), seats.size());
    }
    template <class Function, class... Arguments>
    PositionOptions set(Function function, Arguments... arguments) const {
        return detail::changed(*this, function, arguments...);
    }
};

/// All that matters for the rest of a game, without seed or history. Its steps return new positions.
class Position : public detail::Owner<shutbox_position, shutbox_position_clone, shutbox_position_free>,
                 public detail::PositionFields<Position> {
public:
    explicit Position(const Rules &rules = {}, const Format &format = {}) : Position(PositionOptions(rules, format)) {}
    explicit Position(const PositionOptions &options) : Owner(make(shutbox_position_new, options.handle())) {}
    explicit Position(Owner owner) : Owner(std::move(owner)) {}

    static Position from_json(const std::string &json) {
        return Position(load(shutbox_position_from_json, SHUTBOX_INVALID_POSITION, json));
    }
    /// Why from_json would refuse the text, or nothing if it would not.
    [[nodiscard]] static std::optional<Error> refusal_of_json(const std::string &json) {
        return refusal_of_load(shutbox_position_from_json, SHUTBOX_INVALID_POSITION, json);
    }
    /// The JSON holds no seed, and so may be sent to the players.
    std::string to_json() const { return detail::text(shutbox_position_to_json, handle()); }

    [[nodiscard]] Position roll(const Faces &faces) const {
        return Position(make(shutbox_position_roll, handle(), detail::to_faces(faces)));
    }
    [[nodiscard]] Position shut(const Tiles &tiles) const {
        return Position(make(shutbox_position_shut, handle(), detail::to_bits(tiles)));
    }

    /// A roll needs the `faces` that its dice show, and a move takes none.
    [[nodiscard]] Position apply(const Action &action, const Faces &faces = {}) const {
        const shutbox_faces shown = faces.empty() ? shutbox_faces{} : detail::to_faces(faces);
        return Position(make(shutbox_position_apply, handle(), detail::to_action(action), shown));
    }
    /// The round and the totals, the boxes in play, and what comes next, as lines for people.
    std::string render() const { return detail::text(shutbox_position_render, handle()); }

    /// Rolls that the rules cannot tell apart, such as 2+6 and 6+2, count as the same.
    friend bool operator==(const Position &one, const Position &other) {
        return detail::get<bool>(shutbox_position_equals, one.handle(), other.handle());
    }
    friend bool operator!=(const Position &one, const Position &other) { return !(one == other); }

private:
    friend detail::PositionFields<Position>;
    const shutbox_position *position_handle() const { return handle(); }
};

namespace detail {

inline Position copy_of(const shutbox_position *lent) { return Position(Position::make(shutbox_position_clone, lent)); }

}  // namespace detail
}  // namespace shutthebox

#endif

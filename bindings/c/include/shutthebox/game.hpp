// Games.
#ifndef SHUTTHEBOX_GAME_HPP
#define SHUTTHEBOX_GAME_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "position.hpp"

namespace shutthebox {

/// One entry of a game's history. Fields that its kind does not have are 0 or empty.
struct Event {
    EventKind kind;
    int player;
    int round;
    /// That player's open tiles afterwards.
    Tiles open;
    /// The tiles that were shut.
    Tiles tiles;
    /// What the dice showed, as in a Roll.
    Faces faces;
    int total;
    bool blocked;
    /// Whether the caller gave the faces.
    bool supplied;
    /// The score of the turn that ended.
    std::uint64_t score;

    friend bool operator==(const Event &one, const Event &other) {
        const auto fields = [](const Event &it) {
            return std::tie(it.kind, it.player, it.round, it.open, it.tiles, it.faces, it.total, it.blocked,
                            it.supplied, it.score);
        };
        return fields(one) == fields(other);
    }
    friend bool operator!=(const Event &one, const Event &other) { return !(one == other); }
};

/// A position, its dice and its history. A copy has the same dice to come.
class Game : public detail::Owner<shutbox_game, shutbox_game_clone, shutbox_game_free>,
             public detail::PositionFields<Game> {
public:
    /// Without a `seed` one is drawn. `index` replays one game of a simulation.
    explicit Game(const Rules &rules = {}, const Format &format = {}, std::optional<std::uint64_t> seed = {},
                  std::uint64_t index = 0)
        : Owner(make(shutbox_game_new, rules.handle(), format.handle(), detail::or_null(seed), index)) {}
    explicit Game(Owner owner) : Owner(std::move(owner)) {}

    /// A game from any position. Its save holds that start.
    static Game from_position(const Position &position, std::optional<std::uint64_t> seed = {},
                              std::uint64_t index = 0) {
        return Game(make(shutbox_game_from_position, position.handle(), detail::or_null(seed), index));
    }
    static Game from_json(const std::string &json) {
        return Game(load(shutbox_game_from_json, SHUTBOX_INVALID_SAVE, json));
    }
    /// Why from_json would refuse the text, or nothing if it would not.
    [[nodiscard]] static std::optional<Error> refusal_of_json(const std::string &json) {
        return refusal_of_load(shutbox_game_from_json, SHUTBOX_INVALID_SAVE, json);
    }
    std::string to_json() const { return detail::text(shutbox_game_to_json, handle()); }
    /// As Position::render and, in rounds, the score sheet under it. It does not show the seed.
    std::string render() const { return detail::text(shutbox_game_render, handle()); }
    /// A copy with the same dice to come, or with those of `seed`.
    Game copy() const { return *this; }
    Game copy(std::uint64_t seed) const { return Game(make(shutbox_game_reseeded, handle(), seed)); }

    /// This moment of the game. A game will do wherever a position is wanted.
    Position position() const { return detail::copy_of(position_handle()); }
    operator Position() const { return position(); }
    /// The position where the history starts.
    Position start() const {
        return detail::copy_of(detail::get<const shutbox_position *>(shutbox_game_start, handle()));
    }
    std::uint64_t seed() const { return detail::get<std::uint64_t>(shutbox_game_seed, handle()); }
    std::uint64_t index() const { return detail::get<std::uint64_t>(shutbox_game_index, handle()); }

    /// Rolls the most dice that are allowed, or `dice` dice.
    Roll roll() { return detail::from_roll(detail::get<shutbox_roll>(shutbox_game_roll, handle(), 0)); }
    Roll roll(int dice) { return *apply(Action::roll(dice)); }
    /// roll({1}) would otherwise roll one die. Use roll_faces.
    Roll roll(std::initializer_list<int>) = delete;
    /// Takes `faces` as the roll, from real dice or a search.
    Roll roll_faces(const Faces &faces) {
        return detail::from_roll(detail::get<shutbox_roll>(shutbox_game_roll_faces, handle(), detail::to_faces(faces)));
    }
    void shut(const Tiles &tiles) { detail::check(shutbox_game_shut(handle(), detail::to_bits(tiles))); }
    /// Rolls or shuts. Only a roll returns something.
    std::optional<Roll> apply(const Action &action) {
        const auto rolled = detail::get<shutbox_roll>(shutbox_game_apply, handle(), detail::to_action(action));
        if (rolled.faces.count == 0) return std::nullopt;
        return detail::from_roll(rolled);
    }
    bool can_undo() const { return detail::get<bool>(shutbox_game_can_undo, handle()); }
    void undo() { detail::check(shutbox_game_undo(handle())); }

    /// For each seat, the scores of the turns that the seat has finished since the start().
    std::vector<std::vector<std::uint64_t>> sheet() const {
        return detail::by_seat(format().players(), [&](int seat) {
            return detail::list<std::uint64_t>(shutbox_game_sheet, handle(), seat);
        });
    }
    std::vector<Event> history() const {
        return detail::each(detail::list<shutbox_event>(shutbox_game_history, handle()), [](const auto &it) {
            return Event{static_cast<EventKind>(it.kind), it.player, it.round, detail::from_bits(it.open),
                         detail::from_bits(it.tiles), detail::from_faces(it.roll.faces), it.roll.total, it.roll.blocked,
                         it.supplied, it.score};
        });
    }
    /// The history as a JSON array, without its first `skip` events.
    std::string history_to_json(std::size_t skip = 0) const {
        return detail::text(shutbox_game_history_to_json, handle(), skip);
    }

    /// The strings that are saved with the game, and that the library never reads.
    std::map<std::string, std::string> meta() const {
        std::map<std::string, std::string> entries;
        for (;;) {
            const auto key = detail::list<char>(shutbox_game_meta_key, handle(), entries.size());
            if (key.empty()) return entries;
            entries.emplace(key.data(), detail::text(shutbox_game_meta_get, handle(), key.data()));
        }
    }
    /// Sets one of those strings or, with std::nullopt, removes it.
    void set_meta(const std::string &key, const std::optional<std::string> &value) {
        detail::check(shutbox_game_meta_set(handle(), detail::c_text(key), value ? detail::c_text(*value) : nullptr));
    }

    friend bool operator==(const Game &one, const Game &other) {
        return detail::get<bool>(shutbox_game_equals, one.handle(), other.handle());
    }
    friend bool operator!=(const Game &one, const Game &other) { return !(one == other); }

private:
    friend detail::PositionFields<Game>;
    const shutbox_position *position_handle() const {
        return detail::get<const shutbox_position *>(shutbox_game_position, handle());
    }
};

}  // namespace shutthebox

#endif

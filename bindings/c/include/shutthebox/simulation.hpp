// Simulation.
#ifndef SHUTTHEBOX_SIMULATION_HPP
#define SHUTTHEBOX_SIMULATION_HPP

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "strategy.hpp"

namespace shutthebox {

/// Which games to simulate: `count` games of `seed`, from index `start`. Without a seed one is drawn.
struct Games {
    std::uint64_t count;
    std::optional<std::uint64_t> seed = std::nullopt;
    std::uint64_t start = 0;
    /// Whether the result is to have the end of each game, at 9 bytes a seat, for up to 100 million games times seats.
    bool keep = false;
};

/// Simulated games of one seed: its `seed`, `start` and `games`.
using Part = shutbox_part;

namespace detail {

/// What both kinds of simulation do alike. `Add`, `Equals`, `Parts` and `Start` are the C functions of the kind.
template <class Self, auto Add, auto Equals, auto Parts, auto Start>
class Run {
public:
    /// Which games were played.
    std::vector<Part> parts() const { return list<Part>(Parts, static_cast<const Self &>(*this).handle()); }
    /// Where the games started, unless that is the start of a game.
    std::optional<Position> position() const {
        const auto *lent = get<const shutbox_position *>(Start, static_cast<const Self &>(*this).handle());
        return lent ? std::optional(copy_of(lent)) : std::nullopt;
    }
    /// The seed of the games, or none for a sum over several seeds.
    std::optional<std::uint64_t> seed() const {
        const auto rising = parts();
        return rising.front().seed == rising.back().seed ? std::optional(rising.front().seed) : std::nullopt;
    }

    /// Refuses another game or position, other strategies, and a game that is in both. If both kept their games, those
    /// of `other` come last; else the sum keeps none.
    friend Self &operator+=(Self &one, const Self &other) {
        check(Add(one.handle(), other.handle()));
        return one;
    }
    friend Self operator+(Self one, const Self &other) { return std::move(one += other); }
    friend bool operator==(const Self &one, const Self &other) {
        return get<bool>(Equals, one.handle(), other.handle());
    }
    friend bool operator!=(const Self &one, const Self &other) { return !(one == other); }
};

}  // namespace detail

/// The scores of many solo games. The parts of a run add up to exactly the whole.
class Simulation
    : public detail::Owner<shutbox_simulation, shutbox_simulation_clone, shutbox_simulation_free>,
      public detail::Run<Simulation, shutbox_simulation_add, shutbox_simulation_equals, shutbox_simulation_parts,
                         shutbox_simulation_position> {
public:
    explicit Simulation(Owner owner) : Owner(std::move(owner)) {}

    Rules rules() const { return Rules(Rules::make(shutbox_simulation_rules, handle())); }
    /// The name of the strategy, as a list of one.
    std::vector<std::string> strategies() const { return {detail::text(shutbox_simulation_strategy, handle())}; }
    std::uint64_t games() const { return detail::get<std::uint64_t>(shutbox_simulation_games, handle()); }
    double mean() const { return detail::get<double>(shutbox_simulation_mean, handle()); }
    double standard_error() const { return detail::get<double>(shutbox_simulation_standard_error, handle()); }
    double shut_rate() const { return detail::get<double>(shutbox_simulation_shut_rate, handle()); }
    /// The score of each game if they were kept, and else none.
    std::vector<std::uint64_t> scores() const {
        return detail::list<std::uint64_t>(shutbox_simulation_scores, handle());
    }
    /// How many games had each score.
    std::map<std::uint64_t, std::uint64_t> histogram() const {
        std::map<std::uint64_t, std::uint64_t> counts;
        for (const auto &it : detail::list<shutbox_score_count>(shutbox_simulation_histogram, handle())) {
            counts.emplace(it.score, it.games);
        }
        return counts;
    }
    std::string to_json() const { return detail::text(shutbox_simulation_to_json, handle()); }
    static Simulation from_json(const std::string &json) {
        return Simulation(load(shutbox_simulation_from_json, SHUTBOX_INVALID_ARGUMENT, json));
    }
    /// Why from_json would refuse the text, or nothing if it would not.
    [[nodiscard]] static std::optional<Error> refusal_of_json(const std::string &json) {
        return refusal_of_load(shutbox_simulation_from_json, SHUTBOX_INVALID_ARGUMENT, json);
    }
};

/// Plays the rest of the mover's turn from a position in any format.
inline Simulation simulate_from(const Strategy &strategy, const Position &position, Games games,
                                const Work &work = {}) {
    return Simulation(Simulation::make(shutbox_simulate_from, strategy.handle(), position.handle(),
                                       detail::or_null(games.seed), games.start, games.count, games.keep,
                                       detail::to_work(work).handle()));
}

inline Simulation simulate(const Strategy &strategy, const Rules &rules, Games games, const Work &work = {}) {
    return simulate_from(strategy, Position(rules), games, work);
}

/// The results of many matches. The parts of a run add up to exactly the whole.
class MatchSimulation
    : public detail::Owner<shutbox_match_simulation, shutbox_match_simulation_clone, shutbox_match_simulation_free>,
      public detail::Run<MatchSimulation, shutbox_match_simulation_add, shutbox_match_simulation_equals,
                         shutbox_match_simulation_parts, shutbox_match_simulation_position> {
public:
    explicit MatchSimulation(Owner owner) : Owner(std::move(owner)) {}

    Format format() const { return Format(Format::make(shutbox_match_simulation_format, handle())); }
    Rules rules() const { return Rules(Rules::make(shutbox_match_simulation_rules, handle())); }
    /// For each seat, the name of its strategy.
    std::vector<std::string> strategies() const {
        return detail::by_seat(format().players(), [&](int seat) {
            return detail::text(shutbox_match_simulation_strategy, handle(), seat);
        });
    }
    std::uint64_t games() const { return detail::get<std::uint64_t>(shutbox_match_simulation_games, handle()); }
    /// For each seat, how many matches it won alone.
    std::vector<std::uint64_t> wins() const {
        return detail::list<std::uint64_t>(shutbox_match_simulation_wins, handle());
    }
    /// For each seat, how many wins it shared.
    std::vector<std::uint64_t> draws() const {
        return detail::list<std::uint64_t>(shutbox_match_simulation_draws, handle());
    }
    /// For each seat, how many wins it shared among two players, among three, and so on.
    std::vector<std::vector<std::uint64_t>> ties() const {
        return detail::by_seat(format().players(), [&](int seat) {
            return detail::list<std::uint64_t>(shutbox_match_simulation_ties, handle(), seat);
        });
    }
    /// Each seat's part of all wins, a win among k counting 1/k.
    std::vector<double> shares() const { return detail::list<double>(shutbox_match_simulation_shares, handle()); }
    /// The share of seat 0.
    double equity() const { return detail::get<double>(shutbox_match_simulation_equity, handle()); }
    double standard_error() const { return detail::get<double>(shutbox_match_simulation_standard_error, handle()); }
    /// The standard error of each seat's share.
    std::vector<double> standard_errors() const {
        return detail::list<double>(shutbox_match_simulation_standard_errors, handle());
    }
    /// The final totals if they were kept, and else none. A seat's total in match m is at `m * players + seat`.
    std::vector<std::uint64_t> scores() const {
        return detail::list<std::uint64_t>(shutbox_match_simulation_scores, handle());
    }
    /// In the same order, whether the seat won, or shares the win.
    std::vector<bool> winners() const { return detail::flags(shutbox_match_simulation_winners, handle()); }
    std::string to_json() const { return detail::text(shutbox_match_simulation_to_json, handle()); }
    static MatchSimulation from_json(const std::string &json) {
        return MatchSimulation(load(shutbox_match_simulation_from_json, SHUTBOX_INVALID_ARGUMENT, json));
    }
    /// Why from_json would refuse the text, or nothing if it would not.
    [[nodiscard]] static std::optional<Error> refusal_of_json(const std::string &json) {
        return refusal_of_load(shutbox_match_simulation_from_json, SHUTBOX_INVALID_ARGUMENT, json);
    }
};

/// Plays the rest of a match from any position.
inline MatchSimulation simulate_match_from(const std::vector<Strategy> &strategies, const Position &position,
                                           Games games, const Work &work = {}) {
    return MatchSimulation(MatchSimulation::make(
        shutbox_simulate_match_from, detail::seats(strategies).data(), strategies.size(), position.handle(),
        detail::or_null(games.seed), games.start, games.count, games.keep, detail::to_work(work).handle()));
}

inline MatchSimulation simulate_match(const std::vector<Strategy> &strategies, const Rules &rules, const Format &format,
                                      Games games, const Work &work = {}) {
    return simulate_match_from(strategies, Position(rules, format), games, work);
}

}  // namespace shutthebox

#endif

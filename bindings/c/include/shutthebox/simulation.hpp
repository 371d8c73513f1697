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
};

/// The scores of many solo games. The parts of a run add up to exactly the whole.
class Simulation : public detail::Owner<shutbox_simulation, shutbox_simulation_clone, shutbox_simulation_free> {
public:
    explicit Simulation(Owner owner) : Owner(std::move(owner)) {}

    Rules rules() const { return Rules(Rules::make(shutbox_simulation_rules, handle())); }
    /// None for a sum over several seeds.
    std::optional<std::uint64_t> seed() const {
        if (!detail::get<bool>(shutbox_simulation_has_seed, handle())) return std::nullopt;
        return detail::get<std::uint64_t>(shutbox_simulation_seed, handle());
    }
    std::uint64_t games() const { return detail::get<std::uint64_t>(shutbox_simulation_games, handle()); }
    double mean() const { return detail::get<double>(shutbox_simulation_mean, handle()); }
    double standard_error() const { return detail::get<double>(shutbox_simulation_standard_error, handle()); }
    double shut_rate() const { return detail::get<double>(shutbox_simulation_shut_rate, handle()); }
    /// How many games had each score.
    std::map<std::uint64_t, std::uint64_t> histogram() const {
        std::map<std::uint64_t, std::uint64_t> counts;
        for (const auto &it : detail::list<shutbox_score_count>(shutbox_simulation_histogram, handle())) {
            counts.emplace(it.score, it.games);
        }
        return counts;
    }
    std::string to_json() const { return detail::text(shutbox_simulation_to_json, handle()); }

    Simulation &operator+=(const Simulation &other) {
        detail::check(shutbox_simulation_add(handle(), other.handle()));
        return *this;
    }
    friend Simulation operator+(Simulation one, const Simulation &other) { return std::move(one += other); }
    friend bool operator==(const Simulation &one, const Simulation &other) {
        return one.rules() == other.rules() && one.seed() == other.seed() && one.histogram() == other.histogram();
    }
    friend bool operator!=(const Simulation &one, const Simulation &other) { return !(one == other); }
};

inline Simulation simulate(const Strategy &strategy, const Rules &rules, Games games, const Work &work = {}) {
    return Simulation(Simulation::make(shutbox_simulate, strategy.handle(), rules.handle(), detail::or_null(games.seed),
                                       games.start, games.count, detail::to_work(work).handle()));
}

/// The results of many matches. The parts of a run add up to exactly the whole.
class MatchSimulation
    : public detail::Owner<shutbox_match_simulation, shutbox_match_simulation_clone, shutbox_match_simulation_free> {
public:
    explicit MatchSimulation(Owner owner) : Owner(std::move(owner)) {}

    Format format() const { return Format(Format::make(shutbox_match_simulation_format, handle())); }
    Rules rules() const { return Rules(Rules::make(shutbox_match_simulation_rules, handle())); }
    /// None for a sum over several seeds.
    std::optional<std::uint64_t> seed() const {
        if (!detail::get<bool>(shutbox_match_simulation_has_seed, handle())) return std::nullopt;
        return detail::get<std::uint64_t>(shutbox_match_simulation_seed, handle());
    }
    std::uint64_t games() const { return detail::get<std::uint64_t>(shutbox_match_simulation_games, handle()); }
    /// For each seat, how many it won alone.
    std::vector<std::uint64_t> wins() const {
        return detail::list<std::uint64_t>(shutbox_match_simulation_wins, handle());
    }
    /// For each seat, how many wins it shared.
    std::vector<std::uint64_t> draws() const {
        return detail::list<std::uint64_t>(shutbox_match_simulation_draws, handle());
    }
    /// Each seat's part of all wins, a win among k counting 1/k.
    std::vector<double> shares() const { return detail::list<double>(shutbox_match_simulation_shares, handle()); }
    /// That of seat 0.
    double equity() const { return detail::get<double>(shutbox_match_simulation_equity, handle()); }
    double standard_error() const { return detail::get<double>(shutbox_match_simulation_standard_error, handle()); }
    std::string to_json() const { return detail::text(shutbox_match_simulation_to_json, handle()); }

    MatchSimulation &operator+=(const MatchSimulation &other) {
        detail::check(shutbox_match_simulation_add(handle(), other.handle()));
        return *this;
    }
    friend MatchSimulation operator+(MatchSimulation one, const MatchSimulation &other) {
        return std::move(one += other);
    }
    friend bool operator==(const MatchSimulation &one, const MatchSimulation &other) {
        return one.rules() == other.rules() && one.format() == other.format() && one.seed() == other.seed() &&
               one.games() == other.games() && one.wins() == other.wins() && one.draws() == other.draws();
    }
    friend bool operator!=(const MatchSimulation &one, const MatchSimulation &other) { return !(one == other); }
};

inline MatchSimulation simulate_match(const std::vector<Strategy> &strategies, const Rules &rules, const Format &format,
                                      Games games, const Work &work = {}) {
    return MatchSimulation(MatchSimulation::make(
        shutbox_simulate_match, detail::seats(strategies).data(), strategies.size(), rules.handle(), format.handle(),
        detail::or_null(games.seed), games.start, games.count, detail::to_work(work).handle()));
}

}  // namespace shutthebox

#endif

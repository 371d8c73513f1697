// Evaluation, simulation and review.
#ifndef SHUTTHEBOX_ANALYSIS_HPP
#define SHUTTHEBOX_ANALYSIS_HPP

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "solvers.hpp"

namespace shutthebox {

/// A decision that a strategy gets wrong. It adds probability * loss to the regret.
struct Mistake {
    Position position;
    Action action;
    Action best;
    double loss;
    double probability;
};

/// How a strategy does in one turn, without sampling.
struct Evaluation {
    double expected_score;
    double shut_probability;
    /// How much higher the mean score is than with best play.
    double regret;
    /// The probability of each score that can occur.
    std::map<std::uint64_t, double> distribution;
    /// The ten that add most to the regret, the worst first.
    std::vector<Mistake> mistakes;
};

inline Evaluation evaluate(const Strategy &strategy, const Rules &rules, const Work &work = {}) {
    const auto owner = detail::Owner<shutbox_evaluation, shutbox_evaluation_clone, shutbox_evaluation_free>::make(
        shutbox_evaluate, strategy.handle(), rules.handle(), detail::to_work(work).handle());
    Evaluation result{};
    result.expected_score = detail::get<double>(shutbox_evaluation_expected_score, owner.handle());
    result.shut_probability = detail::get<double>(shutbox_evaluation_shut_probability, owner.handle());
    result.regret = detail::get<double>(shutbox_evaluation_regret, owner.handle());
    for (const auto &it : detail::list<shutbox_score_probability>(shutbox_evaluation_distribution, owner.handle())) {
        result.distribution.emplace(it.score, it.probability);
    }
    for (const auto &it : detail::list<shutbox_mistake>(shutbox_evaluation_mistakes, owner.handle())) {
        result.mistakes.push_back({detail::copy_of(it.position), detail::from_action(it.action),
                                   detail::from_action(it.best), it.loss, it.probability});
    }
    return result;
}

/// The win, draw, loss and equity of seat 0.
using MatchEvaluation = shutbox_match_evaluation;

inline MatchEvaluation evaluate_match(const std::vector<Strategy> &strategies, const Rules &rules,
                                      const Format &format = Format::rounds(), const Work &work = {}) {
    return detail::get<MatchEvaluation>(shutbox_evaluate_match, detail::seats(strategies).data(), strategies.size(),
                                        rules.handle(), format.handle(), detail::to_work(work).handle());
}

/// Which games to simulate: `count` games of `seed`, from index `start`.
struct Games {
    std::uint64_t count;
    std::uint64_t seed;
    std::uint64_t start = 0;
};

/// The scores of many solo games. The parts of a run add up to exactly the whole.
class Simulation : public detail::Owner<shutbox_simulation, shutbox_simulation_clone, shutbox_simulation_free> {
public:
    explicit Simulation(Owner owner) : Owner(std::move(owner)) {}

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

    Simulation &operator+=(const Simulation &other) {
        detail::check(shutbox_simulation_add(handle(), other.handle()));
        return *this;
    }
    friend Simulation operator+(Simulation one, const Simulation &other) {
        one += other;
        return one;
    }
};

inline Simulation simulate(const Strategy &strategy, const Rules &rules, Games games, const Work &work = {}) {
    return Simulation(Simulation::make(shutbox_simulate, strategy.handle(), rules.handle(), games.seed, games.start,
                                       games.count, detail::to_work(work).handle()));
}

/// The results of many matches.
struct MatchSimulation {
    std::uint64_t games;
    /// For each seat, how many it won alone.
    std::vector<std::uint64_t> wins;
    /// For each seat, how many wins it shared.
    std::vector<std::uint64_t> draws;
    /// That of seat 0.
    double equity;
    double standard_error;
};

inline MatchSimulation simulate_match(const std::vector<Strategy> &strategies, const Rules &rules, const Format &format,
                                      Games games, const Work &work = {}) {
    const auto it = detail::get<shutbox_match_simulation>(
        shutbox_simulate_match, detail::seats(strategies).data(), strategies.size(), rules.handle(), format.handle(),
        games.seed, games.start, games.count, detail::to_work(work).handle());
    const int seats = format.players();
    return {it.games, {it.wins, it.wins + seats}, {it.draws, it.draws + seats}, it.equity, it.standard_error};
}

/// One roll or move of a review.
struct ReviewStep {
    /// The position before it.
    Position position;
    int player;
    int round;
    /// What the dice showed, if it was a roll.
    Faces faces;
    Action action;
    Action best;
    double loss;
    double luck;
    /// Afterwards: the value of the player's turn, or in equity that of seat 0.
    double value;
};

/// One seat's start, luck, loss and result.
using PlayerReview = shutbox_player_review;

/// A game split into luck, which is positive when it helps, and losses, which are never negative.
struct Review {
    std::vector<ReviewStep> steps;
    std::vector<PlayerReview> players;
};

namespace detail {

template <class Function, class Judge>
Review review(Function function, const Game &game, Judge judge) {
    const auto owner =
        Owner<shutbox_review, shutbox_review_clone, shutbox_review_free>::make(function, game.handle(), judge);
    const auto from_step = [](const shutbox_review_step &it) {
        return ReviewStep{copy_of(it.position), it.player, it.round, from_faces(it.faces), from_action(it.action),
                          from_action(it.best), it.loss, it.luck, it.value};
    };
    return {each(list<shutbox_review_step>(shutbox_review_steps, owner.handle()), from_step),
            list<PlayerReview>(shutbox_review_players, owner.handle())};
}

}  // namespace detail

/// Reviews each turn in score.
inline Review review(const Game &game) { return detail::review(shutbox_review_new, game, nullptr); }
/// Reviews each turn in the objective of `solver`.
inline Review review(const Game &game, const Solver &solver) {
    return detail::review(shutbox_review_new, game, solver.handle());
}
/// Reviews a match in equity.
inline Review review(const Game &game, const MatchSolver &solver) {
    return detail::review(shutbox_review_new_in_equity, game, solver.handle());
}

}  // namespace shutthebox

#endif

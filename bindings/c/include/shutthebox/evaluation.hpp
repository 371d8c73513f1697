// Exact evaluation.
#ifndef SHUTTHEBOX_EVALUATION_HPP
#define SHUTTHEBOX_EVALUATION_HPP

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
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
struct Evaluation : detail::Owner<shutbox_evaluation, shutbox_evaluation_clone, shutbox_evaluation_free> {
    double expected_score = 0;
    double shut_probability = 0;
    /// The mean number of rolls in a turn. A roll that blocks counts.
    double expected_rolls = 0;
    /// The probability of each score that can occur.
    std::map<std::uint64_t, double> distribution;
    /// What the value, the regret and the mistakes are measured by.
    Objective objective = Objective::score;
    /// What the strategy can expect by that objective.
    double value = 0;
    /// How much worse the value is than with best play.
    double regret = 0;
    /// The mistakes that add most to the regret, the worst first.
    std::vector<Mistake> mistakes;
    /// With the option `reach`: the chance that a turn gets to each box, in the order of Rules::index.
    std::optional<std::vector<double>> reach;

    Evaluation() = default;
    explicit Evaluation(Owner owner) : Owner(std::move(owner)) {
        expected_score = detail::get<double>(shutbox_evaluation_expected_score, handle());
        shut_probability = detail::get<double>(shutbox_evaluation_shut_probability, handle());
        expected_rolls = detail::get<double>(shutbox_evaluation_expected_rolls, handle());
        for (const auto &it : detail::list<shutbox_score_probability>(shutbox_evaluation_distribution, handle())) {
            distribution.emplace(it.score, it.probability);
        }
        objective = static_cast<Objective>(detail::get<std::int32_t>(shutbox_evaluation_objective, handle()));
        value = detail::get<double>(shutbox_evaluation_value, handle());
        regret = detail::get<double>(shutbox_evaluation_regret, handle());
        for (const auto &it : detail::list<shutbox_mistake>(shutbox_evaluation_mistakes, handle())) {
            mistakes.push_back({detail::copy_of(it.position), detail::from_action(it.action),
                                detail::from_action(it.best), it.loss, it.probability});
        }
        auto chances = detail::list<double>(shutbox_evaluation_reach, handle());
        if (!chances.empty()) reach = std::move(chances);
    }

    /// The evaluation as the library found it.
    std::string to_json() const {
        return detail::if_it_fits("the text", [&] { return detail::text(shutbox_evaluation_to_json, handle()); });
    }
};

/// What an evaluation judges by, and how much it tells. Give at most one of objective, target and payoff.
struct EvaluationOptions {
    /// Without any of the three, a solver is judged by its own objective, and all else by score.
    std::optional<Objective> objective = std::nullopt;
    /// Judges by the chance of this score or less.
    std::optional<std::uint64_t> target = std::nullopt;
    /// Judges by the expected value of this function of the final box, which is called once for each box.
    Solver::Payoff payoff = nullptr;
    /// The most mistakes to list.
    std::size_t mistakes = 10;
    /// Whether to give the chance to reach each box.
    bool reach = false;
    /// Follows the rest of the mover's turn from here, in place of a whole turn.
    std::optional<Position> position = std::nullopt;
};

namespace detail {

/// The C form of `options`. The result points to their payoff, and so must not outlive them.
inline auto to_options(const EvaluationOptions &options) {
    const Objective implied = options.target ? Objective::target : Objective::payoff;
    const bool names_another = options.objective && options.objective != implied;
    if ((options.target && options.payoff) || ((options.target || options.payoff) && names_another)) {
        refuse(Error(SHUTBOX_INVALID_ARGUMENT, "give only one of objective, target and payoff"));
    }
    auto made = Owner<shutbox_evaluation_options, shutbox_evaluation_options_clone,
                      shutbox_evaluation_options_free>::make(shutbox_evaluation_options_new);
    check(shutbox_evaluation_options_set_mistakes(made.handle(), options.mistakes));
    check(shutbox_evaluation_options_set_reach(made.handle(), options.reach));
    if (options.position) check(shutbox_evaluation_options_set_position(made.handle(), options.position->handle()));
    if (options.target) {
        check(shutbox_evaluation_options_set_target(made.handle(), *options.target));
    } else if (options.payoff) {
        auto *user = const_cast<Payoff *>(&options.payoff);
        check(shutbox_evaluation_options_set_payoff(made.handle(), ask_payoff, user));
    } else if (options.objective) {
        check(shutbox_evaluation_options_set_objective(made.handle(), number(*options.objective)));
    }
    return made;
}

}  // namespace detail

/// Follows `strategy` through every way that a solo turn can go.
inline Evaluation evaluate(const Strategy &strategy, const Rules &rules, const EvaluationOptions &options = {},
                           const Work &work = {}) {
    auto found = Evaluation::make(shutbox_evaluate, strategy.handle(), rules.handle(),
                                  detail::to_options(options).handle(), detail::to_work(work).handle());
    return detail::if_it_fits("the evaluation", [&] { return Evaluation(std::move(found)); });
}

/// How a match ends, without sampling.
struct MatchEvaluation
    : detail::Owner<shutbox_match_evaluation, shutbox_match_evaluation_clone, shutbox_match_evaluation_free> {
    /// Each seat's chance to win, a win among k counting 1/k.
    std::vector<double> shares;
    /// The share of seat 0.
    double equity = 0;
    /// The chances that seat 0 wins alone, shares the win, and loses.
    double win = 0, draw = 0, loss = 0;

    MatchEvaluation() = default;
    explicit MatchEvaluation(Owner owner) : Owner(std::move(owner)) {
        shares = detail::list<double>(shutbox_match_evaluation_shares, handle());
        equity = shares.front();
        win = detail::get<double>(shutbox_match_evaluation_win, handle());
        draw = detail::get<double>(shutbox_match_evaluation_draw, handle());
        loss = detail::get<double>(shutbox_match_evaluation_loss, handle());
    }

    /// The evaluation as the library found it.
    std::string to_json() const { return detail::text(shutbox_match_evaluation_to_json, handle()); }
};

/// Follows the strategies, one for each seat, through every way that a match can go.
inline MatchEvaluation evaluate_match(const std::vector<Strategy> &strategies, const Rules &rules,
                                      const Format &format, const Work &work = {}) {
    return MatchEvaluation(MatchEvaluation::make(shutbox_evaluate_match, detail::seats(strategies).data(),
                                                 strategies.size(), rules.handle(), format.handle(),
                                                 detail::to_work(work).handle()));
}

/// As evaluate_match, for the rest of a match from any position.
inline MatchEvaluation evaluate_match_from(const std::vector<Strategy> &strategies, const Position &position,
                                           const Work &work = {}) {
    return MatchEvaluation(MatchEvaluation::make(shutbox_evaluate_match_from, detail::seats(strategies).data(),
                                                 strategies.size(), position.handle(), detail::to_work(work).handle()));
}

}  // namespace shutthebox

#endif

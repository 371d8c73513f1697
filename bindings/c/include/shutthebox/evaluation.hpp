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

    std::string to_json() const;
};

/// How a strategy does in one turn, without sampling.
struct Evaluation {
    double expected_score;
    double shut_probability;
    /// How much worse the value is than with best play.
    double regret;
    /// The probability of each score that can occur.
    std::map<std::uint64_t, double> distribution;
    /// Those that add most to the regret, the worst first.
    std::vector<Mistake> mistakes;
    /// What the value, the regret and the mistakes are measured by.
    Objective objective = Objective::score;
    /// What the strategy can expect by that objective.
    double value = 0;
    /// The mean number of rolls in a turn. A roll that blocks counts.
    double expected_rolls = 0;
    /// If it was asked for: the chance that a turn gets to each box, in the order of Rules::index.
    std::optional<std::vector<double>> reach = std::nullopt;

    std::string to_json() const;
};

/// What an evaluation judges by, and how much it tells. Give at most one of objective, target and payoff.
struct EvaluationOptions {
    Objective objective = Objective::score;
    /// Judges by the chance of this score or less.
    std::optional<std::uint64_t> target = std::nullopt;
    /// Judges by the expected value of this function of the final box, which is called once for each box.
    Solver::Payoff payoff = nullptr;
    /// The most mistakes to list.
    std::size_t mistakes = 10;
    /// Whether to give the chance to reach each box.
    bool reach = false;
};

namespace detail {

inline auto to_options(const EvaluationOptions &options, const Rules &rules) {
    const Objective implied = options.target ? Objective::target : Objective::payoff;
    const bool names_another = options.objective != Objective::score && options.objective != implied;
    if ((options.target && options.payoff) || ((options.target || options.payoff) && names_another)) {
        refuse(Error(SHUTBOX_INVALID_ARGUMENT, "give only one of objective, target and payoff"));
    }
    auto made = Owner<shutbox_evaluation_options, shutbox_evaluation_options_clone,
                      shutbox_evaluation_options_free>::make(shutbox_evaluation_options_new);
    check(shutbox_evaluation_options_set_mistakes(made.handle(), options.mistakes));
    check(shutbox_evaluation_options_set_reach(made.handle(), options.reach));
    if (options.target) {
        check(shutbox_evaluation_options_set_target(made.handle(), *options.target));
    } else if (options.payoff) {
        auto *user = const_cast<Payoff *>(&options.payoff);
        check(shutbox_evaluation_options_set_payoff(made.handle(), rules.handle(), ask_payoff, user));
    } else {
        check(shutbox_evaluation_options_set_objective(made.handle(), number(options.objective)));
    }
    return made;
}

inline Evaluation from_evaluation(const shutbox_evaluation *found) {
    Evaluation result{};
    result.expected_score = get<double>(shutbox_evaluation_expected_score, found);
    result.shut_probability = get<double>(shutbox_evaluation_shut_probability, found);
    result.regret = get<double>(shutbox_evaluation_regret, found);
    for (const auto &it : list<shutbox_score_probability>(shutbox_evaluation_distribution, found)) {
        result.distribution.emplace(it.score, it.probability);
    }
    result.mistakes = each(list<shutbox_mistake>(shutbox_evaluation_mistakes, found), [](const shutbox_mistake &it) {
        return Mistake{copy_of(it.position), from_action(it.action), from_action(it.best), it.loss, it.probability};
    });
    result.objective = static_cast<Objective>(get<std::int32_t>(shutbox_evaluation_objective, found));
    result.value = get<double>(shutbox_evaluation_value, found);
    result.expected_rolls = get<double>(shutbox_evaluation_expected_rolls, found);
    if (auto reach = list<double>(shutbox_evaluation_reach, found); !reach.empty()) result.reach = std::move(reach);
    return result;
}

inline shutbox_mistake to_mistake(const Mistake &it) {
    return {it.position.handle(), to_action(it.action), to_action(it.best), it.loss, it.probability};
}

}  // namespace detail

inline std::string Mistake::to_json() const { return detail::text(shutbox_mistake_to_json, detail::to_mistake(*this)); }

inline std::string Evaluation::to_json() const {
    std::vector<shutbox_score_probability> scores;
    for (const auto &[score, probability] : distribution) scores.push_back({score, probability});
    const auto worst = detail::each(mistakes, detail::to_mistake);
    const shutbox_evaluation_parts parts{
        expected_score, shut_probability, expected_rolls, detail::number(objective), value, regret,
        scores.data(), scores.size(), worst.data(), worst.size(),
        reach ? reach->data() : nullptr, reach ? reach->size() : 0};
    return detail::if_it_fits("the text", [&] { return detail::text(shutbox_evaluation_parts_to_json, parts); });
}

/// As evaluate, by any objective and in as much detail as the options ask for.
inline Evaluation evaluate_with(const Strategy &strategy, const Rules &rules, const EvaluationOptions &options,
                                const Work &work = {}) {
    const auto owner = detail::Owner<shutbox_evaluation, shutbox_evaluation_clone, shutbox_evaluation_free>::make(
        shutbox_evaluate_with, strategy.handle(), rules.handle(), detail::to_options(options, rules).handle(),
        detail::to_work(work).handle());
    return detail::if_it_fits("the evaluation", [&] { return detail::from_evaluation(owner.handle()); });
}

/// Follows `strategy` through every way that a solo turn can go, and judges it by its score.
inline Evaluation evaluate(const Strategy &strategy, const Rules &rules, const Work &work = {}) {
    return evaluate_with(strategy, rules, {}, work);
}

/// The win, draw, loss and equity of seat 0.
using MatchEvaluation = shutbox_match_evaluation;

inline MatchEvaluation evaluate_match(const std::vector<Strategy> &strategies, const Rules &rules,
                                      const Format &format, const Work &work = {}) {
    return detail::get<MatchEvaluation>(shutbox_evaluate_match, detail::seats(strategies).data(), strategies.size(),
                                        rules.handle(), format.handle(), detail::to_work(work).handle());
}

/// As evaluate_match, but gives each seat's chance to win, a win among k counting 1/k.
inline std::vector<double> evaluate_match_shares(const std::vector<Strategy> &strategies, const Rules &rules,
                                                 const Format &format, const Work &work = {}) {
    return detail::list<double>(shutbox_evaluate_match_shares, detail::seats(strategies).data(), strategies.size(),
                                rules.handle(), format.handle(), detail::to_work(work).handle());
}

/// As evaluate_match, but gives the result, with the shares, as JSON.
inline std::string evaluate_match_json(const std::vector<Strategy> &strategies, const Rules &rules,
                                       const Format &format, const Work &work = {}) {
    return detail::text(shutbox_evaluate_match_json, detail::seats(strategies).data(), strategies.size(),
                        rules.handle(), format.handle(), detail::to_work(work).handle());
}

}  // namespace shutthebox

#endif

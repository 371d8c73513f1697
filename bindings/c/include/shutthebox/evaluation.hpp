// Exact evaluation.
#ifndef SHUTTHEBOX_EVALUATION_HPP
#define SHUTTHEBOX_EVALUATION_HPP

#include <cstdint>
#include <map>
#include <vector>

#include "strategy.hpp"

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
                                      const Format &format, const Work &work = {}) {
    return detail::get<MatchEvaluation>(shutbox_evaluate_match, detail::seats(strategies).data(), strategies.size(),
                                        rules.handle(), format.handle(), detail::to_work(work).handle());
}

}  // namespace shutthebox

#endif

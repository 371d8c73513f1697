// Advice for any game.
#ifndef SHUTTHEBOX_ADVISOR_HPP
#define SHUTTHEBOX_ADVISOR_HPP

#include <string>
#include <utility>
#include <vector>

#include "strategy.hpp"

namespace shutthebox {

/// A Choice, and what follows from it if the mover plays the rest of its turn as advised.
struct Advice {
    Action action;
    double value;
    double loss;
    bool best;
    Severity severity;
    /// The chance that the mover's next roll has no answer.
    double block_probability;
    /// The chance that this turn shuts the box, and its mean score.
    double shut_probability;
    double expected_score;
    /// Why the first choice is better than this one or, for the first, than the next. The wording may change.
    std::string sentence;

    /// Advice will do wherever an action is wanted.
    operator Action() const { return action; }
};

/// A hint with its reasons.
struct Explanation : detail::Owner<shutbox_explanation, shutbox_explanation_clone, shutbox_explanation_free> {
    /// The best first.
    std::vector<Advice> choices;

    Explanation() = default;
    explicit Explanation(Owner owner) : Owner(std::move(owner)) {
        for (const auto &it : detail::list<shutbox_advice>(shutbox_explanation_choices, handle())) {
            choices.push_back({detail::from_action(it.action), it.value, it.loss, it.best,
                               static_cast<Severity>(it.severity), it.block_probability, it.shut_probability,
                               it.expected_score, it.sentence});
        }
    }

    /// The choices as the library found them, in an array.
    std::string to_json() const { return detail::text(shutbox_explanation_to_json, handle()); }
};

/// Shares, hints and explanations for any rules and format, and a judge for reviews. Copies share their tables.
class Advisor : public detail::Owner<shutbox_advisor, shutbox_advisor_clone, shutbox_advisor_free> {
public:
    explicit Advisor(const Rules &rules = {}, const Format &format = {}, const Work &work = {})
        : Owner(make(shutbox_advisor_new, rules.handle(), format.handle(), detail::to_work(work).handle())) {}

    /// Whether an advisor for this game would be exact. It costs nothing to ask.
    static bool is_exact_for(const Rules &rules = {}, const Format &format = {}) {
        return detail::get<bool>(shutbox_advisor_is_exact_for, rules.handle(), format.handle());
    }

    Rules rules() const { return Rules(Rules::make(shutbox_advisor_rules, handle())); }
    Format format() const { return Format(Format::make(shutbox_advisor_format, handle())); }
    /// Whether the values are those of perfect play. If not, they assume that the hard bot plays every later turn.
    bool exact() const { return detail::get<bool>(shutbox_advisor_exact, handle()); }

    /// The share of each seat: at the start, or in `position`. A single player has none, and is refused.
    std::vector<double> shares() const { return detail::list<double>(shutbox_advisor_shares, handle(), nullptr); }
    std::vector<double> shares(const Position &position) const {
        return detail::list<double>(shutbox_advisor_shares, handle(), position.handle());
    }
    /// Ranks the decision by the mover's share or, for a single player, by the expected score.
    std::vector<Choice> hint(const Position &position) const {
        return detail::choices(shutbox_advisor_hint, handle(), position.handle());
    }
    Explanation explain(const Position &position) const {
        return Explanation(Explanation::make(shutbox_advisor_explain, handle(), position.handle()));
    }

    operator Strategy() const { return Strategy(Strategy::make(shutbox_strategy_from_advisor, handle())); }
};

}  // namespace shutthebox

#endif

// The review of a game.
#ifndef SHUTTHEBOX_REVIEW_HPP
#define SHUTTHEBOX_REVIEW_HPP

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "advisor.hpp"
#include "solvers.hpp"

namespace shutthebox {

/// One roll or move of a review.
struct ReviewStep {
    /// The position before the step.
    Position position;
    int player;
    int round;
    /// Whether more than one action was legal.
    bool had_choice;
    /// What the dice showed, if the step was a roll.
    Faces faces;
    Action action;
    Action best;
    double loss;
    double luck;
    /// The value after the step: of the player's turn or, if the unit is equity or share, of seat 0.
    double value;
    /// How bad the loss is.
    Severity severity;
};

/// One seat's start, luck, loss and result.
using PlayerReview = shutbox_player_review;

/// A game split into luck, which is positive when it helps, and losses, which are never negative.
struct Review : detail::Owner<shutbox_review, shutbox_review_clone, shutbox_review_free> {
    /// "equity", "share" for three or more players, or the solver's objective, such as "score".
    std::string unit;
    /// Whether the values are those of best play. If not, they are the expert's.
    bool exact = false;
    std::vector<ReviewStep> steps;
    std::vector<PlayerReview> players;

    Review() = default;
    explicit Review(Owner owner) : Owner(std::move(owner)) {
        unit = detail::text(shutbox_review_unit, handle());
        exact = detail::get<bool>(shutbox_review_exact, handle());
        for (const auto &it : detail::list<shutbox_review_step>(shutbox_review_steps, handle())) {
            steps.push_back({detail::copy_of(it.position), it.player, it.round, it.had_choice,
                             detail::from_faces(it.faces), detail::from_action(it.action), detail::from_action(it.best),
                             it.loss, it.luck, it.value, static_cast<Severity>(it.severity)});
        }
        players = detail::list<PlayerReview>(shutbox_review_players, handle());
    }

    /// The steps where the player had a choice.
    std::vector<ReviewStep> decisions() const {
        return steps_where([](const ReviewStep &step) { return step.had_choice; });
    }
    /// The steps that rolled dice.
    std::vector<ReviewStep> rolls() const {
        return steps_where([](const ReviewStep &step) { return !step.faces.empty(); });
    }
    /// The review as the library found it.
    std::string to_json() const { return detail::text(shutbox_review_to_json, handle()); }

private:
    template <class Test>
    std::vector<ReviewStep> steps_where(Test test) const {
        std::vector<ReviewStep> kept;
        std::copy_if(steps.begin(), steps.end(), std::back_inserter(kept), test);
        return kept;
    }
};

/// Reviews by the advisor that gives the game's hints: a solo game in score, and a match in equity or shares.
inline Review review(const Game &game) { return Review(Review::make(shutbox_review_new, game.handle(), nullptr)); }
inline Review review(const Game &game, const Advisor &advisor) {
    return Review(Review::make(shutbox_review_new_by_advisor, game.handle(), advisor.handle()));
}
/// Reviews each turn in the objective of `solver`.
inline Review review(const Game &game, const Solver &solver) {
    return Review(Review::make(shutbox_review_new, game.handle(), solver.handle()));
}
/// Reviews a match in equity or, with three or more players, in shares.
inline Review review(const Game &game, const MatchSolver &solver) {
    return Review(Review::make(shutbox_review_new_in_equity, game.handle(), solver.handle()));
}

}  // namespace shutthebox

#endif

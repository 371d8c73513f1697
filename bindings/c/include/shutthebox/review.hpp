// The review of a game.
#ifndef SHUTTHEBOX_REVIEW_HPP
#define SHUTTHEBOX_REVIEW_HPP

#include <string>
#include <vector>

#include "solvers.hpp"

namespace shutthebox {

/// One roll or move of a review.
struct ReviewStep {
    /// The position before it.
    Position position;
    int player;
    int round;
    /// Whether more than one action was legal.
    bool had_choice;
    /// What the dice showed, if it was a roll.
    Faces faces;
    Action action;
    Action best;
    double loss;
    double luck;
    /// Afterwards: the value of the player's turn, or in equity and shares that of seat 0.
    double value;

    std::string to_json() const;
};

/// One seat's start, luck, loss and result.
using PlayerReview = shutbox_player_review;

/// A game split into luck, which is positive when it helps, and losses, which are never negative.
struct Review {
    /// "equity", "share" for three or more players, or the solver's objective, such as "score".
    std::string unit;
    std::vector<ReviewStep> steps;
    std::vector<PlayerReview> players;

    /// The steps where the player had a choice.
    std::vector<ReviewStep> decisions() const {
        return detail::those(steps, [](const ReviewStep &step) { return step.had_choice; });
    }
    /// The steps that rolled dice.
    std::vector<ReviewStep> rolls() const {
        return detail::those(steps, [](const ReviewStep &step) { return !step.faces.empty(); });
    }
    std::string to_json() const;
};

namespace detail {

template <class Function, class Judge>
Review review(Function function, const Game &game, Judge judge) {
    const auto owner =
        Owner<shutbox_review, shutbox_review_clone, shutbox_review_free>::make(function, game.handle(), judge);
    const auto from_step = [](const shutbox_review_step &it) {
        return ReviewStep{copy_of(it.position), it.player, it.round, it.had_choice, from_faces(it.faces),
                          from_action(it.action), from_action(it.best), it.loss, it.luck, it.value};
    };
    return {text(shutbox_review_unit, owner.handle()),
            each(list<shutbox_review_step>(shutbox_review_steps, owner.handle()), from_step),
            list<PlayerReview>(shutbox_review_players, owner.handle())};
}

inline shutbox_review_step to_step(const ReviewStep &it) {
    const shutbox_faces faces = it.faces.empty() ? shutbox_faces{} : to_faces(it.faces);
    return {it.position.handle(), it.player, it.round, it.had_choice, faces,
            to_action(it.action), to_action(it.best), it.loss, it.luck, it.value};
}

}  // namespace detail

inline std::string ReviewStep::to_json() const {
    return detail::text(shutbox_review_step_to_json, detail::to_step(*this));
}

inline std::string Review::to_json() const {
    const auto plain = detail::each(steps, detail::to_step);
    const shutbox_review_parts parts{detail::c_text(unit), players.data(), players.size(), plain.data(), plain.size()};
    return detail::text(shutbox_review_parts_to_json, parts);
}

/// A PlayerReview is a struct of C, and so has no members for these.
inline std::string to_json(const PlayerReview &totals) { return detail::text(shutbox_player_review_to_json, totals); }
inline std::string to_json(const std::vector<PlayerReview> &players) {
    return detail::json_array(players, [](const PlayerReview &totals) { return to_json(totals); });
}

/// Reviews each turn in score.
inline Review review(const Game &game) { return detail::review(shutbox_review_new, game, nullptr); }
/// Reviews each turn in the objective of `solver`.
inline Review review(const Game &game, const Solver &solver) {
    return detail::review(shutbox_review_new, game, solver.handle());
}
/// Reviews a match in equity or, with three or more players, in shares.
inline Review review(const Game &game, const MatchSolver &solver) {
    return detail::review(shutbox_review_new_in_equity, game, solver.handle());
}

}  // namespace shutthebox

#endif

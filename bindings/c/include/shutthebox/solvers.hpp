// The exact solvers.
#ifndef SHUTTHEBOX_SOLVERS_HPP
#define SHUTTHEBOX_SOLVERS_HPP

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "strategy.hpp"

namespace shutthebox {

/// Best play for one turn, from every box. Copies share one table.
class Solver : public detail::Owner<shutbox_solver, shutbox_solver_clone, shutbox_solver_free> {
public:
    using Payoff = std::function<double(const Tiles &open)>;

    explicit Solver(const Rules &rules = {}, Objective objective = Objective::score, const Work &work = {})
        : Owner(make(shutbox_solver_new, rules.handle(), detail::number(objective), detail::to_work(work).handle())) {}

    /// Solves for the highest chance of `score` or less.
    static Solver target(const Rules &rules, std::uint64_t score, const Work &work = {}) {
        return Solver(make(shutbox_solver_new_target, rules.handle(), score, detail::to_work(work).handle()));
    }
    /// Solves for the lowest expected payoff. `of_box` is called once for each box before this returns.
    static Solver payoff(const Rules &rules, Payoff of_box, const Work &work = {}) {
        if (!of_box) throw Error(SHUTBOX_NULL_POINTER, "the payoff's function is empty");
        const auto ask = [](void *user, shutbox_tiles open) noexcept {
            // The library refuses a NaN, which ends the call.
            return detail::shielded(std::numeric_limits<double>::quiet_NaN(),
                                    [&] { return (*static_cast<Payoff *>(user))(detail::from_bits(open)); });
        };
        return Solver(make(shutbox_solver_new_payoff, rules.handle(), ask, &of_box, detail::to_work(work).handle()));
    }

    Rules rules() const { return Rules(Rules::make(shutbox_solver_rules, handle())); }
    Objective objective() const {
        return static_cast<Objective>(detail::get<std::int32_t>(shutbox_solver_objective, handle()));
    }
    std::optional<std::uint64_t> target() const {
        if (objective() != Objective::target) return std::nullopt;
        return detail::get<std::uint64_t>(shutbox_solver_target, handle());
    }

    /// The value of a box before the roll; without one, of the full box.
    double value() const { return value(rules().tiles()); }
    double value(const Tiles &open) const {
        return detail::get<double>(shutbox_solver_value, handle(), detail::to_bits(open));
    }
    /// That value as "numerator/denominator".
    std::string exact_value() const { return exact_value(rules().tiles()); }
    std::string exact_value(const Tiles &open) const {
        return detail::text(shutbox_solver_exact_value, handle(), detail::to_bits(open));
    }
    /// The value of every box, in the order of Rules::index.
    std::vector<double> values() const { return detail::list<double>(shutbox_solver_values, handle()); }

    /// Rankings are best first, and empty if there is nothing to choose.
    std::vector<Choice> rank_moves(const Tiles &open, Throw roll) const {
        return detail::choices(shutbox_solver_rank_moves, handle(), detail::to_bits(open), roll.value_);
    }
    std::vector<Choice> rank_dice(const Tiles &open) const {
        return detail::choices(shutbox_solver_rank_dice, handle(), detail::to_bits(open));
    }
    std::vector<Choice> hint(const Position &position) const {
        return detail::choices(shutbox_solver_hint, handle(), position.handle());
    }

    operator Strategy() const { return Strategy(Strategy::make(shutbox_strategy_from_solver, handle())); }

private:
    explicit Solver(Owner owner) : Owner(std::move(owner)) {}
};

/// Equity, P(win) + P(draw) / 2, at any point of a match of two. Copies share their tables.
class MatchSolver : public detail::Owner<shutbox_match_solver, shutbox_match_solver_clone, shutbox_match_solver_free> {
public:
    /// Solves for perfect play on both sides.
    explicit MatchSolver(const Rules &rules = {}, const Format &format = Format::rounds(), const Work &work = {})
        : Owner(make(shutbox_match_solver_new, rules.handle(), format.handle(), detail::to_work(work).handle())) {}
    /// Solves for the best reply, from `seat`, to `opponent`, which it keeps and may ask again.
    MatchSolver(const Rules &rules, const Format &format, const Strategy &opponent, int seat, const Work &work = {})
        : Owner(make(shutbox_match_solver_new_best_reply, rules.handle(), format.handle(), opponent.handle(), seat,
                     detail::to_work(work).handle())),
          opponent_(opponent) {}

    static bool supports(const Rules &rules = {}, const Format &format = Format::rounds()) {
        return detail::get<bool>(shutbox_match_solver_supports, rules.handle(), format.handle());
    }

    Rules rules() const { return Rules(Rules::make(shutbox_match_solver_rules, handle())); }
    Format format() const { return Format(Format::make(shutbox_match_solver_format, handle())); }
    /// What a best reply answers, and from which seat. With perfect play on both sides there is neither.
    std::optional<Strategy> opponent() const { return opponent_; }
    std::optional<int> seat() const {
        const int replier = detail::get<std::int32_t>(shutbox_match_solver_seat, handle());
        return replier < 0 ? std::nullopt : std::optional(replier);
    }

    /// The equity of seat 0: at the start, or in `position`.
    double value() const { return detail::get<double>(shutbox_match_solver_value, handle(), nullptr); }
    double value(const Position &position) const {
        return detail::get<double>(shutbox_match_solver_value, handle(), position.handle());
    }
    /// Ranks the decision by the mover's equity.
    std::vector<Choice> hint(const Position &position) const {
        return detail::choices(shutbox_match_solver_hint, handle(), position.handle());
    }

    operator Strategy() const {
        return Strategy(Strategy::make(shutbox_strategy_from_match_solver, handle()),
                        opponent_ ? opponent_->callback_ : nullptr);
    }

private:
    std::optional<Strategy> opponent_;
};

}  // namespace shutthebox

#endif

// The exact solvers.
#ifndef SHUTTHEBOX_SOLVERS_HPP
#define SHUTTHEBOX_SOLVERS_HPP

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "strategy.hpp"

namespace shutthebox {

/// The best choice with one box, before the roll or after one.
struct TableRow {
    Tiles open;
    /// The total, or none in the row for the choice of dice.
    std::optional<int> roll;
    /// What the dice show, if the rules look at more than the total.
    Faces faces;
    /// What to do and the value afterwards, or neither if the roll is blocked.
    std::optional<Action> action;
    std::optional<double> value;
};

namespace detail {

using Payoff = std::function<double(const Tiles &open)>;

inline double ask_payoff(void *payoff, shutbox_tiles open) noexcept {
    // The library refuses a NaN, which ends the call.
    return shielded(std::numeric_limits<double>::quiet_NaN(),
                    [&] { return (*static_cast<const Payoff *>(payoff))(from_bits(open)); });
}

inline TableRow from_row(const shutbox_table_row &it) {
    TableRow row{from_bits(it.open), std::nullopt, from_faces(it.roll.faces), std::nullopt, std::nullopt};
    if (it.roll.total > 0) row.roll = it.roll.total;
    if (!it.blocked) {
        row.action = from_action(it.action);
        row.value = it.value;
    }
    return row;
}

}  // namespace detail

/// Best play for one turn, from every box. Copies share one table.
class Solver : public detail::Owner<shutbox_solver, shutbox_solver_clone, shutbox_solver_free> {
public:
    using Payoff = detail::Payoff;

    explicit Solver(const Rules &rules = {}, Objective objective = Objective::score, const Work &work = {})
        : Owner(make(shutbox_solver_new, rules.handle(), detail::number(objective), detail::to_work(work).handle())) {}

    /// Solves for the highest chance of `score` or less.
    static Solver target(const Rules &rules, std::uint64_t score, const Work &work = {}) {
        return Solver(make(shutbox_solver_new_target, rules.handle(), score, detail::to_work(work).handle()));
    }
    /// Solves for the lowest expected payoff. `of_box` is called once for each box before this returns.
    static Solver payoff(const Rules &rules, Payoff of_box, const Work &work = {}) {
        if (!of_box) detail::refuse(Error(SHUTBOX_NULL_POINTER, "the payoff's function is empty"));
        return Solver(make(shutbox_solver_new_payoff, rules.handle(), detail::ask_payoff, &of_box,
                           detail::to_work(work).handle()));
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
    /// The whole strategy: for every box with an open tile, the choice of dice and then the answer to each roll.
    std::vector<TableRow> table() const {
        return detail::if_it_fits("the table", [&] {
            std::size_t count = 0;
            shutbox_solver_table(handle(), nullptr, 0, &count);
            // The room for both lists is taken before any row is worked out.
            std::vector<TableRow> rows;
            rows.reserve(count);
            std::vector<shutbox_table_row> plain(count);
            detail::check(shutbox_solver_table(handle(), plain.data(), plain.size(), &count));
            for (const auto &row : plain) rows.push_back(detail::from_row(row));
            return rows;
        });
    }

    /// Rankings are best first, and empty if there is nothing to choose.
    std::vector<Choice> rank_moves(const Tiles &open, Throw roll) const {
        return detail::choices(shutbox_solver_rank_moves, handle(), detail::to_bits(open), roll.plain());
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

/// Each seat's share at any point of a match: its chance to win, a win among k counting 1/k. Copies share their
/// tables.
class MatchSolver : public detail::Owner<shutbox_match_solver, shutbox_match_solver_clone, shutbox_match_solver_free> {
public:
    /// Solves for perfect play in every seat.
    explicit MatchSolver(const Rules &rules = {}, const Format &format = Format::rounds(), const Work &work = {})
        : Owner(make(shutbox_match_solver_new, rules.handle(), format.handle(), detail::to_work(work).handle())) {}
    /// Solves for the best reply, from `seat`, to `opponent`. The solver keeps the opponent, and may ask it again.
    MatchSolver(const Rules &rules, const Format &format, const Strategy &opponent, int seat, const Work &work = {})
        : Owner(make(shutbox_match_solver_new_best_reply, rules.handle(), format.handle(), opponent.handle(), seat,
                     detail::to_work(work).handle())),
          opponent_(opponent) {}

    static bool supports(const Rules &rules = {}, const Format &format = Format::rounds()) {
        return detail::get<bool>(shutbox_match_solver_supports, rules.handle(), format.handle());
    }

    Rules rules() const { return Rules(Rules::make(shutbox_match_solver_rules, handle())); }
    Format format() const { return Format(Format::make(shutbox_match_solver_format, handle())); }
    /// What a best reply answers, and from which seat. With perfect play in every seat there is neither.
    std::optional<Strategy> opponent() const { return opponent_; }
    std::optional<int> seat() const {
        const int replier = detail::get<std::int32_t>(shutbox_match_solver_seat, handle());
        return replier < 0 ? std::nullopt : std::optional(replier);
    }

    /// The share of the seat that replies to an opponent, or else of seat 0: at the start, or in `position`.
    double value() const { return detail::get<double>(shutbox_match_solver_value, handle(), nullptr); }
    double value(const Position &position) const {
        return detail::get<double>(shutbox_match_solver_value, handle(), position.handle());
    }
    /// The share of each seat. They add up to 1.
    std::vector<double> shares() const { return detail::list<double>(shutbox_match_solver_shares, handle(), nullptr); }
    std::vector<double> shares(const Position &position) const {
        return detail::list<double>(shutbox_match_solver_shares, handle(), position.handle());
    }
    /// Ranks the decision by the mover's share.
    std::vector<Choice> hint(const Position &position) const {
        return detail::choices(shutbox_match_solver_hint, handle(), position.handle());
    }

    operator Strategy() const {
        return Strategy(Strategy::make(shutbox_strategy_from_match_solver, handle()),
                        opponent_ ? std::make_shared<const Strategy>(*opponent_) : nullptr);
    }

private:
    std::optional<Strategy> opponent_;
};

}  // namespace shutthebox

#endif

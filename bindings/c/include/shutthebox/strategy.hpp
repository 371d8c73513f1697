// Bots and strategies.
#ifndef SHUTTHEBOX_STRATEGY_HPP
#define SHUTTHEBOX_STRATEGY_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "game.hpp"
#include "work.hpp"

namespace shutthebox {

/// A way to play: a function of the position, a Bot, an Advisor or either solver. Copies share one function.
class Strategy : public detail::Owner<shutbox_strategy, shutbox_strategy_clone, shutbox_strategy_free> {
public:
    using Choose = std::function<Action(const Position &)>;
    /// Returns a probability for each of the legal actions.
    using Weigh = std::function<std::vector<double>(const Position &, const std::vector<Action> &)>;

    /// Asks `choose`, on the thread that uses the strategy. A narrower `sight` makes exact analysis cheaper.
    template <class Function, class = std::enable_if_t<std::is_invocable_r_v<Action, Function &, const Position &>>>
    Strategy(Function choose, Sight sight = Sight::everything)
        : Strategy(calling(shutbox_strategy_new, ask, Choose(std::move(choose)), sight)) {}
    /// `callback` is whatever the handle points to, and lives as long as any copy of the strategy.
    explicit Strategy(Owner owner, std::shared_ptr<const void> callback = nullptr)
        : Owner(std::move(owner)), callback_(std::move(callback)) {}

    /// A strategy whose action the library draws.
    static Strategy mixed(Weigh weigh, Sight sight = Sight::everything) {
        return calling(shutbox_strategy_new_mixed, ask_mixed, std::move(weigh), sight);
    }

    /// A copy of a function's strategy that goes by `name`. Simulations add up only if their strategies have the same
    /// names. Without this, each Strategy that was made from a function has a name of its own.
    Strategy named(const std::string &name) const {
        return Strategy(make(shutbox_strategy_named, handle(), detail::c_text(name)), callback_);
    }
    /// A snapshot of a strategy with Sight::own_box: a table of its answers, which needs its function no more.
    Strategy tabulate(const Rules &rules) const {
        return Strategy(make(shutbox_strategy_tabulate, handle(), rules.handle()));
    }
    Action choose(const Game &game) const {
        return detail::from_action(detail::get<shutbox_action>(shutbox_strategy_choose, handle(), game.handle()));
    }
    Policy policy(const Position &position) const {
        return detail::policy(shutbox_strategy_policy, handle(), position.handle());
    }

private:
    template <class New, class Ask, class Function>
    static Strategy calling(New create, Ask ask, Function function, Sight sight) {
        if (!function) detail::refuse(Error(SHUTBOX_NULL_POINTER, "the strategy's function is empty"));
        const auto kept = std::make_shared<Function>(std::move(function));
        return Strategy(make(create, ask, kept.get(), detail::number(sight)), kept);
    }

    static std::int32_t ask(void *user, const shutbox_position *position, shutbox_action *action) noexcept {
        return detail::shielded(1, [&] {
            const Position asked = detail::copy_of(position);
            const Action chosen = (*static_cast<Choose *>(user))(asked);
            if (const auto error = refusal(detail::fill_action(chosen, *action))) {
                // A tile such as 99 has no C form, so the library cannot refuse it and name the position.
                const std::string message = "the strategy failed at [" + asked.describe() + "]: " + error->what();
                detail::refuse(Error(error->status(), message, error->reason(), error->details()));
            }
            return 0;
        });
    }

    static std::int32_t ask_mixed(void *user, const shutbox_position *position, const shutbox_action *actions,
                                  std::size_t count, double *probabilities) noexcept {
        return detail::shielded(1, [&] {
            const auto legal = detail::each(std::vector<shutbox_action>(actions, actions + count), detail::from_action);
            const auto shares = (*static_cast<Weigh *>(user))(detail::copy_of(position), legal);
            if (shares.size() != count) {
                const std::string message = "the strategy gave " + std::to_string(shares.size()) +
                                            " probabilities for " + std::to_string(count) + " actions";
                detail::refuse(Error(SHUTBOX_STRATEGY_FAILED, message));
            }
            std::copy(shares.begin(), shares.end(), probabilities);
            return 0;
        });
    }

    std::shared_ptr<const void> callback_;
};

/// A computer player. It solves its rules, or refuses them, when it is made.
class Bot : public detail::Owner<shutbox_bot, shutbox_bot_clone, shutbox_bot_free> {
public:
    /// The bot's random choices come from the seed of the game, mixed with `seed` if that is given.
    explicit Bot(Level level, const Rules &rules = {}, const Format &format = {},
                 std::optional<std::uint64_t> seed = {}, const Work &work = {})
        : Owner(make(shutbox_bot_new, detail::number(level), rules.handle(), format.handle(), detail::or_null(seed),
                     detail::to_work(work).handle())) {}

    /// A copy of an expert with a skill from 0, where it plays as the easy bot, to 1, its best.
    [[nodiscard]] Bot with_skill(double amount) const { return Bot(make(shutbox_bot_with_skill, handle(), amount)); }
    /// Only an expert has a skill.
    std::optional<double> skill() const {
        const double amount = detail::get<double>(shutbox_bot_skill, handle());
        return amount < 0 ? std::nullopt : std::optional(amount);
    }

    Level level() const { return static_cast<Level>(detail::get<std::int32_t>(shutbox_bot_level, handle())); }
    Rules rules() const { return Rules(Rules::make(shutbox_bot_rules, handle())); }
    Format format() const { return Format(Format::make(shutbox_bot_format, handle())); }
    std::optional<std::uint64_t> seed() const {
        if (!detail::get<bool>(shutbox_bot_has_seed, handle())) return std::nullopt;
        return detail::get<std::uint64_t>(shutbox_bot_seed, handle());
    }

    Policy policy(const Position &position) const {
        return detail::policy(shutbox_bot_policy, handle(), position.handle());
    }
    Action choose(const Game &game) const {
        return detail::from_action(detail::get<shutbox_action>(shutbox_bot_choose, handle(), game.handle()));
    }
    /// Chooses one action and applies it.
    Action play(Game &game) const {
        return detail::from_action(detail::get<shutbox_action>(shutbox_bot_play, handle(), game.handle()));
    }

    operator Strategy() const { return Strategy(Strategy::make(shutbox_strategy_from_bot, handle())); }

private:
    explicit Bot(Owner owner) : Owner(std::move(owner)) {}
};

namespace detail {

inline std::vector<const shutbox_strategy *> seats(const std::vector<Strategy> &strategies) {
    return each(strategies, [](const Strategy &strategy) { return strategy.handle(); });
}

}  // namespace detail

/// Plays to the end, with one strategy for each seat. If one fails, the game is as it was before the call.
inline Game &play(Game &game, const std::vector<Strategy> &strategies) {
    detail::check(detail::call(shutbox_play, game.handle(), detail::seats(strategies).data(), strategies.size()));
    return game;
}

}  // namespace shutthebox

#endif

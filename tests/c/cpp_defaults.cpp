// Ordinary calls with default settings give the right value, or a refusal that names the cause.
#include <algorithm>
#include <random>
#include <vector>

#include "expect.hpp"

using Ints = std::vector<int>;

static const double easy_score = 20.430431590147318, best_score = 431363714383.0 / 39182082048.0;

static stb::Action first(const stb::Position &position) { return position.actions().front(); }

static void a_limit_without_a_count_is_played_to_the_limit() {
    const stb::Format to_100(stb::FormatOptions().limit(100).shut_wins(false));
    EXPECT(!to_100.count() && stb::Format::rounds().count() == 5);
    EXPECT(stb::Format::from_json(to_100.to_json()) == to_100);
    EXPECT(to_100 != stb::Format(stb::FormatOptions(to_100).count(50)));
    const stb::Bot hard(stb::Level::hard);
    for (std::uint64_t seed = 0; seed < 50; seed++) {
        stb::Game game({}, to_100, seed);
        const auto totals = stb::play(game, {hard, hard}).scores();
        EXPECT(std::max(totals[0], totals[1]) >= 100);
    }
}

static void rounds_count_on_past_255() {
    const stb::Rules rules(stb::Preset::tile_count);
    const stb::Format to_1000(stb::FormatOptions().limit(1000).shut_wins(false));
    const stb::Bot hard(stb::Level::hard, rules);
    stb::Game game(rules, to_1000, 1);
    stb::play(game, {hard, hard});
    const int rounds = static_cast<int>(game.sheet()[0].size());
    EXPECT(rounds > 255 && game.round() == rounds && game.history().back().round == rounds);
    EXPECT(stb::review(game, stb::Solver(rules)).steps.back().round == rounds);
    EXPECT(stb::Game::from_json(game.to_json()) == game);
    const std::string last_event = game.history_to_json(game.history().size() - 1);
    EXPECT(last_event.find("\"round\":" + std::to_string(rounds)) != std::string::npos);
    EXPECT(stb::Position(stb::PositionOptions(rules, to_1000).round(300).scores({700, 700})).round() == 300);
}

static void a_copy_with_changes_keeps_what_was_given() {
    EXPECT(!stb::Format(stb::FormatOptions(stb::Format::rounds()).limit(100)).count());
    EXPECT(stb::Format(stb::FormatOptions(stb::Format::rounds(5)).limit(100)).count() == 5);

    const stb::Rules after(stb::RulesOptions().one_die_after({7, 8, 9}));
    EXPECT(after == stb::Rules() && std::hash<stb::Rules>()(after) == std::hash<stb::Rules>()(stb::Rules()));
    EXPECT(stb::Rules(stb::RulesOptions(after).tiles(10)).dice_options({1, 10}) == Ints{1, 2});
    EXPECT(stb::Game(after, {}, 1) == stb::Game({}, {}, 1) && stb::Position(after) == stb::Position());
    EXPECT(stb::simulate(stb::Solver(), after, {9, 1}) == stb::simulate(stb::Solver(), {}, {9, 1}));
    const auto records_under = [](const stb::Rules &rules) {
        stb::Game game(rules, {}, 1);
        stb::Records records;
        records.add(stb::play(game, {first}));
        return records;
    };
    EXPECT(records_under(after) == records_under({}));
    const stb::Rules low(stb::RulesOptions().one_die(stb::OneDie::low_total).one_die_limit(6));
    EXPECT(stb::Rules(stb::RulesOptions(low).sides(8)).dice_options({7}) == Ints{2});
}

static void zero_is_a_number() {
    REFUSES(SHUTBOX_INVALID_FORMAT, "cannot be 0", stb::FormatOptions().count(0));
    REFUSES(SHUTBOX_INVALID_FORMAT, "cannot be 0", stb::FormatOptions().limit(0));
    REFUSES(SHUTBOX_INVALID_RULES, "std::nullopt", stb::RulesOptions().max_tiles(0));
}

static void a_random_function_is_asked_at_each_decision() {
    std::mt19937 generator(1);
    const auto at_random = [&](const stb::Position &position) {
        const auto actions = position.actions();
        return actions[generator() % actions.size()];
    };
    for (const auto sight : {stb::Sight::own_box, stb::Sight::everything}) {
        const stb::Strategy strategy(at_random, sight);
        const auto run = stb::simulate(strategy, {}, {20000, 1});
        EXPECT(std::abs(run.mean() - easy_score) < 4 * run.standard_error());
        const stb::Format round = stb::Format::rounds(1);
        REFUSES(SHUTBOX_STRATEGY_FAILED, "probabilities", stb::evaluate(strategy, {}));
        REFUSES(SHUTBOX_STRATEGY_FAILED, "probabilities", stb::evaluate_match({first, strategy}, {}, round));
        REFUSES(SHUTBOX_STRATEGY_FAILED, "probabilities", stb::MatchSolver({}, round, strategy, 0));
        REFUSES(SHUTBOX_STRATEGY_FAILED, "probabilities", strategy.tabulate({}));
    }
}

static void a_changed_function_is_graded_as_it_is_now() {
    const stb::Solver solver;
    bool trained = false;
    const auto learner = [&](const stb::Position &at) { return trained ? solver.hint(at).front().action : first(at); };
    const stb::Strategy strategy(learner, stb::Sight::own_box), snapshot = strategy.tabulate({});
    const double before = stb::evaluate(strategy, {}).expected_score;
    EXPECT(before > best_score + 1 && stb::simulate(strategy, {}, {20000, 1}).mean() > best_score + 1);
    trained = true;
    EXPECT(near(stb::evaluate(strategy, {}).expected_score, best_score));
    EXPECT(stb::simulate(strategy, {}, {20000, 1}).histogram() == stb::simulate(solver, {}, {20000, 1}).histogram());
    EXPECT(near(stb::evaluate(snapshot, {}).expected_score, before));
}

static void a_seeded_bot_draws_anew_in_each_game() {
    const stb::Rules rules;
    const std::vector<stb::Strategy> seats{stb::Bot(stb::Level::easy, rules, {}, 1)};
    const int games = 4000;
    double sum = 0;
    for (int seed = 0; seed < games; seed++) {
        stb::Game game(rules, {}, seed);
        sum += static_cast<double>(stb::play(game, seats).scores()[0]);
    }
    // That is four standard errors.
    EXPECT(std::abs(sum / games - easy_score) < 0.6);
}

static void a_solver_is_judged_by_its_own_objective() {
    const stb::Evaluation shut = stb::evaluate(stb::Solver({}, stb::Objective::shut), {});
    EXPECT(shut.objective == stb::Objective::shut && shut.regret == 0 && near(shut.value, 956177159.0 / 9795520512.0));
    const stb::Evaluation target = stb::evaluate(stb::Solver::target({}, 9), {});
    EXPECT(target.objective == stb::Objective::target && near(target.value, 1538139643.0 / 3265173504.0));
    EXPECT(stb::evaluate(stb::Solver({}, stb::Objective::shut), {}, {stb::Objective::score}).regret > 0.01);
    EXPECT(stb::evaluate(first, {}).objective == stb::Objective::score);
}

static void a_shared_win_is_a_share() {
    const stb::Rules few_scores(stb::RulesOptions().tiles(4).scoring(stb::Scoring::count));
    const std::vector<stb::Strategy> seats(8, stb::Bot(stb::Level::hard, few_scores));
    const stb::Format eight = stb::Format::rounds(1, 8, false);
    const auto exact = stb::evaluate_match(seats, few_scores, eight);
    EXPECT(near(exact.equity, 1.0 / 8) && exact.shares.size() == 8 && exact.win + exact.draw / 2 > 0.15);
    const auto run = stb::simulate_match(seats, few_scores, eight, {5000, 1});
    EXPECT(run.equity() == run.shares()[0] && std::abs(run.equity() - 1.0 / 8) < 4 * run.standard_error());
    const auto ties = run.ties();
    double won = static_cast<double>(run.wins()[3]);
    for (std::size_t among = 2; among <= 8; among++) won += static_cast<double>(ties.at(3).at(among - 2)) / among;
    EXPECT(near(won / 5000, run.shares()[3]));

    const stb::MatchSolver reply({}, stb::Format::rounds(), stb::Bot(stb::Level::easy), 1);
    EXPECT(reply.value() == reply.shares()[1] && std::abs(reply.value() - 0.895) < 0.001);
}

static void only_runs_of_the_same_players_and_other_games_add_up() {
    const stb::Bot easy(stb::Level::easy), hard(stb::Level::hard);
    const auto run = stb::simulate(hard, {}, {100, 1});
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "overlap", run + stb::simulate(hard, {}, {100, 1, 99}));
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "different strategies", run + stb::simulate(easy, {}, {100, 2}));
    const auto apart = run + stb::simulate(hard, {}, {7, 1, 500});
    const stb::Part later = apart.parts().at(1);
    EXPECT(later.seed == 1 && later.start == 500 && later.games == 7 && apart.seed() == 1u);
    EXPECT(apart.strategies() == std::vector<std::string>{"hard"});
    EXPECT(stb::Simulation::from_json(apart.to_json()) == apart && apart != run);
    EXPECT(stb::Simulation::refusal_of_json("{}").value().status() == SHUTBOX_INVALID_ARGUMENT);

    const stb::Format duel = stb::Format::duel();
    auto matches = stb::simulate_match({easy, hard}, {}, duel, {100, 1});
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "overlap", matches += matches);
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "strategies", matches += stb::simulate_match({hard, easy}, {}, duel, {100, 2}));
    EXPECT(matches.games() == 100 && matches.strategies() == std::vector<std::string>{"easy", "hard"});
    EXPECT(stb::MatchSimulation::from_json(matches.to_json()).shares() == matches.shares());
}

static void functions_are_told_apart_until_they_are_named() {
    const stb::Strategy one(first), other([](const stb::Position &position) { return position.actions().back(); });
    const auto run = stb::simulate(one, {}, {10, 1});
    EXPECT(run + stb::simulate(one, {}, {10, 1, 10}) == stb::simulate(one, {}, {20, 1}));
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "different strategies", run + stb::simulate(other, {}, {10, 2}));
    const auto named = [](stb::Games games) { return stb::simulate(stb::Strategy(first).named("mine"), {}, games); };
    EXPECT(named({4, 1}) + named({6, 1, 4}) == named({10, 1}) && named({10, 1}).histogram() == run.histogram());
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "only a callback", stb::Strategy(stb::Solver()).named("mine"));
}

static void every_field_counts_in_a_comparison() {
    EXPECT(stb::Roll{{3, 4}, 7, false} != stb::Roll{{3, 4}, 8, false});
    stb::Game game({}, {}, 7);
    game.roll();
    const stb::Event rolled = game.history().at(0);
    stb::Event other_total = rolled, blocked = rolled;
    other_total.total++;
    blocked.blocked = true;
    EXPECT(other_total != rolled && blocked != rolled);
    EXPECT(game.history_to_json(1) == "[]");
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "cannot skip 2", game.history_to_json(2));
}

int main() {
    a_limit_without_a_count_is_played_to_the_limit();
    rounds_count_on_past_255();
    a_copy_with_changes_keeps_what_was_given();
    zero_is_a_number();
    a_random_function_is_asked_at_each_decision();
    a_changed_function_is_graded_as_it_is_now();
    a_seeded_bot_draws_anew_in_each_game();
    a_solver_is_judged_by_its_own_objective();
    a_shared_win_is_a_share();
    only_runs_of_the_same_players_and_other_games_add_up();
    functions_are_told_apart_until_they_are_named();
    every_field_counts_in_a_comparison();
}

// The solvers and the analyses give the figures of tests/figures.json, also to threads that share them.
#include <future>
#include <numeric>
#include <vector>

#include "expect.hpp"

static const double best_score = 431363714383.0 / 39182082048.0;

static void one_turn() {
    const stb::Rules rules;
    const stb::Solver solver;
    EXPECT(solver.rules() == rules && near(solver.value(), best_score));
    EXPECT(solver.exact_value() == "431363714383/39182082048");
    EXPECT(stb::Solver(rules, stb::Objective::shut).exact_value() == "956177159/9795520512");
    EXPECT(stb::Solver::target(rules, 9).exact_value() == "1538139643/3265173504");
    const auto sum = [](const stb::Tiles &open) { return std::accumulate(open.begin(), open.end(), 0.0); };
    EXPECT(stb::Solver::payoff(rules, sum).values() == solver.values());
    EXPECT(solver.values().size() == 512 && solver.values()[rules.index({1, 2, 4})] == solver.value({1, 2, 4}));

    // Only one die can show a 1, and does so once in six.
    EXPECT(solver.exact_value({1}) == "5/6" && solver.value({}) == 0);
    const auto dice = solver.rank_dice({1});
    EXPECT(dice.size() == 2 && dice[0].action == stb::Action::roll(1) && dice[0].best && dice[0].loss == 0);
    EXPECT(!dice[1].best && dice[1].value == 1 && near(dice[1].loss, 1.0 / 6));
    EXPECT(solver.rank_moves({1, 2, 3, 5, 8}, 8).at(0).action == stb::Action::shut({8}));
    EXPECT(solver.rank_moves({4, 5, 6}, {3, 4}).empty());
    EXPECT(solver.hint(stb::Position().roll({4, 4})).size() == 6);
}

static void matches() {
    const stb::Rules rules;
    const stb::MatchSolver match;
    EXPECT(near(match.value(), 0.5157437089141452));
    const stb::Game start(rules, stb::Format::rounds(), 1);
    EXPECT(match.value(start) == match.value() && near(match.hint(start).at(0).value, match.value()));
    const stb::Bot hard(stb::Level::hard);
    const stb::MatchSolver reply(rules, stb::Format::rounds(), hard, 0);
    EXPECT(near(reply.value(), 0.5170854402143065));
    const auto result = stb::evaluate_match({reply, hard}, rules, reply.format());
    EXPECT(near(result.equity, reply.value()) && near(result.win + result.draw + result.loss, 1));
    EXPECT(stb::MatchSolver::supports() && !stb::MatchSolver::supports(stb::Preset::twenty, stb::Format::duel()));

    const auto played = stb::simulate_match({reply, hard}, rules, stb::Format::rounds(), {500, 1});
    EXPECT(played.games() == 500 && played.wins().size() == 2 && played.draws().size() == 2);
    EXPECT(played.wins()[0] + played.wins()[1] + played.draws()[0] == 500);
    EXPECT(std::abs(played.equity() - result.equity) < 4 * played.standard_error());
    EXPECT(played.seed() == 1u && played.rules() == rules && played.format() == stb::Format::rounds());
    const auto run = [&](stb::Format format, stb::Games games) {
        return stb::simulate_match({hard, hard}, rules, format, games);
    };
    const stb::Format duel = stb::Format::duel();
    EXPECT(run(duel, {40, 1}) + run(duel, {60, 1, 40}) == run(duel, {100, 1}) && run(duel, {500, 1}) != played);
    EXPECT(!(run(duel, {1}) + run(duel, {1})).seed());
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "different formats", played + run(duel, {1}));
}

static void evaluation_and_simulation() {
    const stb::Rules rules;
    const stb::Bot medium(stb::Level::medium);
    const auto exact = stb::evaluate(medium, rules);
    EXPECT(near(exact.expected_score, 11.396766908224917) && near(exact.shut_probability, 0.07115379623228336));
    EXPECT(near(exact.regret, 11.396766908224917 - best_score));
    EXPECT(near(exact.distribution.at(0), exact.shut_probability) && exact.mistakes.size() == 10);
    const stb::Mistake &worst = exact.mistakes[0];
    EXPECT(worst.action != worst.best && worst.loss > 0 && worst.probability > 0);
    EXPECT(stb::Solver().hint(worst.position).at(0).action == worst.best);
    EXPECT(medium.policy(worst.position).at(0).first == worst.action);

    const auto whole = stb::simulate(medium, rules, {20000, 1});
    EXPECT(whole.games() == 20000 && std::abs(whole.mean() - exact.expected_score) < 4 * whole.standard_error());
    EXPECT(near(whole.shut_rate() * 20000, static_cast<double>(whole.histogram().at(0))));
    const auto parts = stb::simulate(medium, rules, {5000, 1}) + stb::simulate(medium, rules, {15000, 1, 5000}, {1});
    EXPECT(parts == whole && parts.seed() == 1u && parts.rules() == rules);
    const auto drawn = stb::simulate(medium, rules, {100});
    EXPECT(stb::simulate(medium, rules, {100, drawn.seed()}).histogram() == drawn.histogram());
    EXPECT(!(whole + drawn).seed() && drawn != whole);
    const stb::Rules odds(stb::Preset::odds);
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "different rules", whole + stb::simulate(stb::Solver(odds), odds, {1}));

    stb::Game seventh(rules, {}, 1, 7);
    EXPECT(stb::simulate(medium, rules, {1, 1, 7}).histogram().count(stb::play(seventh, {medium}).scores()[0]) == 1);
}

static void reviews() {
    stb::Game game({}, stb::Format::rounds(2, 2, false), 3);
    stb::play(game, {stb::Solver(), stb::Bot(stb::Level::easy)});
    const auto review = stb::review(game, stb::Solver());
    EXPECT(review.players.size() == 2 && review.players[0].loss == 0 && review.players[1].loss > 0);
    const auto easy = review.players[1];
    EXPECT(near(easy.start, 2 * best_score) && near(easy.start - easy.luck + easy.loss, easy.result));
    EXPECT(easy.result == static_cast<double>(game.scores()[1]));
    const stb::ReviewStep &first = review.steps.at(0);
    EXPECT(first.player == 0 && first.round == 1 && first.position == stb::Position({}, game.format()));
    EXPECT(review.steps.at(1).position == first.position.roll(first.faces));
    EXPECT(first.faces == game.history()[0].faces && first.action == stb::Action::roll(2));
    EXPECT(first.best == first.action && first.loss == 0 && near(first.value + first.luck, best_score));
    EXPECT(review.unit == "score" && review.rolls().at(1).position == review.steps.at(2).position);
    EXPECT(!first.had_choice && review.decisions().at(0).position.actions().size() > 1);

    const stb::Solver shutter({}, stb::Objective::shut);
    EXPECT(near(stb::review(game, shutter).players[0].start, 2 * shutter.value()));
    const stb::MatchSolver match(game.rules(), game.format());
    EXPECT(near(stb::review(game, match).players[0].start, match.value()));
    EXPECT(stb::review(game, match).unit == "equity" && stb::review(game, shutter).unit == "shut");
}

static void what_they_were_made_with() {
    const stb::Rules odds(stb::Preset::odds);
    const stb::Format format = stb::Format::rounds(2);
    EXPECT(stb::Solver(odds).rules() == odds && stb::Solver(odds).objective() == stb::Objective::score);
    EXPECT(stb::Solver(odds, stb::Objective::shut).objective() == stb::Objective::shut && !stb::Solver(odds).target());
    EXPECT(stb::Solver::target(odds, 9).target() == 9u && stb::Solver::target(odds, 0).target() == 0u);
    EXPECT(stb::Solver::payoff(odds, [](const stb::Tiles &) { return 1.0; }).objective() == stb::Objective::payoff);

    const stb::Bot bot(stb::Level::hard, odds, format, 5);
    EXPECT(bot.level() == stb::Level::hard && bot.rules() == odds && bot.format() == format && bot.seed() == 5u);
    EXPECT(!stb::Bot(stb::Level::easy).seed() && stb::Bot(stb::Level::easy, {}, {}, 0).seed() == 0u);

    const stb::MatchSolver both(odds, format), reply(odds, format, bot, 1);
    EXPECT(both.rules() == odds && both.format() == format && !both.seat() && !both.opponent());
    const stb::Position start(odds, format);
    EXPECT(reply.seat() == 1 && reply.opponent().value().policy(start) == bot.policy(start));
}

// Each roll of 1, 2 or 3 has one answer. With one tile left, one roll in three shuts it.
static void a_box_worked_by_hand() {
    const stb::Rules tiny(stb::RulesOptions().tiles(2).dice(1).sides(3));
    const stb::Solver solver(tiny);
    stb::EvaluationOptions options;
    options.target = 1;
    options.reach = true;
    const stb::Evaluation found = stb::evaluate(solver, tiny, options);
    EXPECT(found.objective == stb::Objective::target && near(found.value, 7.0 / 9));
    EXPECT(near(found.expected_rolls, 5.0 / 3) && found.reach->size() == 4 && near(found.reach->at(0), 5.0 / 9));
    EXPECT(!stb::evaluate(solver, tiny).reach);

    const std::vector<stb::TableRow> rows = solver.table();
    EXPECT(rows.size() == 12 && rows[0].open == stb::Tiles{1} && rows[11].open == stb::Tiles{1, 2});
    EXPECT(!rows[0].roll && rows[0].action == stb::Action::roll(1) && near(*rows[0].value, 2.0 / 3));
    EXPECT(rows[2].roll == 2 && rows[2].faces.empty() && !rows[2].action && !rows[2].value);
    EXPECT(rows[11].roll == 3 && rows[11].action == stb::Action::shut({1, 2}) && rows[11].value == 0.0);
    const stb::TableRow last = stb::Solver(stb::Rules(stb::RulesOptions(stb::Preset::jackpot))).table().back();
    EXPECT(last.roll == 12 && last.faces == stb::Faces{6, 6} && last.action == stb::Action::shut({6}));
}

static void other_objectives() {
    const stb::Rules rules;
    const stb::Solver for_shut(rules, stb::Objective::shut);
    stb::EvaluationOptions options;
    options.mistakes = 25;
    options.objective = stb::Objective::score;
    EXPECT(stb::evaluate(for_shut, rules, options).mistakes.size() == 25);
    options.objective = stb::Objective::shut;
    const stb::Evaluation best = stb::evaluate(for_shut, rules, options);
    EXPECT(best.regret == 0 && best.mistakes.empty() && near(best.value, 956177159.0 / 9795520512.0));
    options.payoff = [](const stb::Tiles &open) { return open.empty() ? -2.0 : 0.0; };
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "only one of", stb::evaluate(for_shut, rules, options));
    options.objective = stb::Objective::payoff;
    EXPECT(near(stb::evaluate(for_shut, rules, options).value, -2 * best.value));
    options.payoff = [](const stb::Tiles &) -> double { throw stb::Error(SHUTBOX_CANCELLED, "my own"); };
    REFUSES(SHUTBOX_CANCELLED, "my own", stb::evaluate(for_shut, rules, options));
    options.payoff = nullptr;
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "needs a payoff", stb::evaluate(for_shut, rules, options));
}

static void policies() {
    // Six moves answer an 8, and the easy bot takes any of them.
    const stb::Position eight = stb::Position().roll({4, 4});
    const stb::Policy easy = stb::Bot(stb::Level::easy).policy(eight);
    EXPECT(easy.size() == 6);
    for (std::size_t at = 0; at < 6; at++) {
        EXPECT(easy[at].first == eight.actions()[at] && near(easy[at].second, 1.0 / 6));
    }
    EXPECT(stb::Strategy(stb::Solver()).policy(eight) == stb::Policy{{stb::Action::shut({8}), 1.0}});
    const stb::Strategy wrong([](const stb::Position &) { return stb::Action::shut({1}); });
    REFUSES(SHUTBOX_ILLEGAL_MOVE, "the strategy failed", wrong.policy(eight));
    const stb::Strategy absurd([](const stb::Position &) { return stb::Action::shut({99}); });
    REFUSES(SHUTBOX_INVALID_TILES, "failed at [" + eight.describe(), absurd.policy(eight));
}

static void threads_share_solvers() {
    const stb::Solver solver;
    const stb::MatchSolver match;
    const auto saves = [&] {
        std::vector<std::string> all;
        for (std::uint64_t seed = 0; seed < 20; seed++) {
            stb::Game game({}, stb::Format::rounds(), seed);
            stb::play(game, {match, solver});
            all.push_back(game.to_json());
            // The message is this thread's own.
            REFUSES(SHUTBOX_INVALID_TILES, std::to_string(25 + seed % 7), solver.value({25 + int(seed % 7)}));
        }
        return all;
    };
    std::vector<std::future<std::vector<std::string>>> threads;
    for (int thread = 0; thread < 4; thread++) threads.push_back(std::async(std::launch::async, saves));
    const auto expected = saves();
    for (auto &thread : threads) EXPECT(thread.get() == expected);
}

int main() {
    one_turn();
    matches();
    evaluation_and_simulation();
    a_box_worked_by_hand();
    other_objectives();
    reviews();
    what_they_were_made_with();
    policies();
    threads_share_solvers();
}

// The advisor, the expert, and games and analyses that start from a position.
#include <limits>
#include <vector>

#include "expect.hpp"

static const stb::Rules classic;
static const stb::Action shut_5_6 = stb::Action::shut({5, 6}), shut_3_8 = stb::Action::shut({3, 8});
// The mover's share after each of them in `last_turn`, from an independent search in fractions.
static const double after_5_6 = 155.0 / 432, after_3_8 = 79.0 / 288;

// The last seat has rolled 11 in its last turn. A score of 4 or less wins, and 5 ties with seat 0.
static stb::Position last_turn(int players) {
    std::vector<std::uint64_t> scores(static_cast<std::size_t>(players), 60);
    scores.front() = 50;
    scores.back() = 45;
    const auto standing = stb::PositionOptions(classic, stb::Format::rounds(5, players)).round(5).scores(scores);
    return stb::Position(standing.player(players - 1).open({1, 3, 5, 6, 8}).faces({5, 6}));
}

static void a_hint_looks_at_the_standings(int players) {
    const stb::Position position = last_turn(players);
    const stb::Advisor advisor(classic, position.format());
    EXPECT(advisor.exact() == (players == 2) && advisor.rules() == classic && advisor.format() == position.format());
    EXPECT(stb::Advisor::is_exact_for(classic, position.format()) == (players == 2));
    for (const auto &hint : {advisor.hint(position), position.hint(), stb::Game::from_position(position).hint()}) {
        EXPECT(hint.size() == 2 && hint[0].action == shut_5_6 && hint[1].action == shut_3_8);
        EXPECT(near(hint[0].value, after_5_6) && near(hint[1].loss, after_5_6 - after_3_8) && !hint[1].best);
    }
    const auto shares = advisor.shares(position);
    EXPECT(near(shares.back(), after_5_6) && near(shares.front(), 1 - after_5_6));
    EXPECT(advisor.shares() == advisor.shares(stb::Position(classic, position.format())));
    EXPECT(stb::Strategy(advisor).policy(position) == stb::Policy{{shut_5_6, 1}});
    EXPECT(stb::Bot(stb::Level::expert, classic, position.format()).policy(position) == stb::Policy{{shut_5_6, 1}});
    EXPECT(stb::Solver().hint(position).front().action == shut_3_8);
}

static void an_explanation_has_the_figures_of_each_choice() {
    const stb::Position position = last_turn(4);
    const std::vector<stb::Advice> choices = stb::Advisor(classic, position.format()).explain(position).choices;
    const stb::Advice &best = choices.at(0), &worse = choices.at(1);
    EXPECT(best.action == shut_5_6 && best.best && best.loss == 0 && best.severity == stb::Severity::best);
    EXPECT(near(best.block_probability, 19.0 / 36) && near(best.shut_probability, 205.0 / 1944));
    EXPECT(near(best.value, after_5_6) && near(best.expected_score, 30979.0 / 3888));
    EXPECT(worse.action == shut_3_8 && !worse.best && stb::name(worse.severity) == "blunder");
    EXPECT(near(worse.block_probability, 0.5) && near(worse.shut_probability, 227.0 / 1944));
    EXPECT(near(worse.loss, after_5_6 - after_3_8) && near(worse.expected_score, 7607.0 / 972));
    EXPECT(worse.sentence.find("35.9% against 27.4%") != std::string::npos);
}

static void a_single_player_is_advised_in_score() {
    const stb::Advisor advisor;
    stb::Game game(classic, {}, 1);
    EXPECT(advisor.exact() && near(game.hint().at(0).value, 431363714383.0 / 39182082048));
    REFUSES(SHUTBOX_INVALID_FORMAT, "single player", advisor.shares());
    stb::play(game, {advisor});
    EXPECT(game.hint().empty() && advisor.explain(game).choices.empty() && advisor.explain(game).to_json() == "[]");
    EXPECT(stb::review(game).unit == "score" && stb::review(game).players.at(0).loss == 0);
}

static void the_advisor_judges_a_review(int players) {
    stb::Game game = stb::Game::from_position(last_turn(players), 1);
    game.apply(shut_3_8);
    const stb::Review review = stb::review(game);
    EXPECT(review.exact == (players == 2) && review.unit == (players == 2 ? "equity" : "share"));
    const stb::ReviewStep &step = review.steps.at(0);
    EXPECT(step.position == last_turn(players) && step.best == shut_5_6 && step.severity == stb::Severity::blunder);
    EXPECT(near(step.loss, after_5_6 - after_3_8) && near(review.players.back().start, after_5_6));
    EXPECT(stb::review(game, stb::Advisor(classic, game.format())).to_json() == review.to_json());
    EXPECT(stb::review(game, stb::Solver()).steps.at(0).severity == stb::Severity::best);
}

static void an_advisor_refuses_another_game() {
    const stb::Advisor advisor(classic, stb::Format::rounds(1));
    const stb::Position other_rules(stb::Rules(stb::Preset::ten), advisor.format());
    REFUSES(SHUTBOX_INVALID_POSITION, "other rules", advisor.hint(other_rules));
    REFUSES(SHUTBOX_INVALID_POSITION, "another format", advisor.shares(last_turn(4)));
    REFUSES(SHUTBOX_INVALID_POSITION, "another format", advisor.explain(last_turn(4)));
    REFUSES(SHUTBOX_INVALID_POSITION, "another format", stb::review(stb::Game(), advisor));
    REFUSES(SHUTBOX_CANCELLED, "", stb::Advisor(classic, advisor.format(), {1, [](double) { return false; }}));
}

static void skill_goes_from_easy_to_the_best() {
    const stb::Bot expert(stb::Level::expert), easy(stb::Level::easy);
    const auto score = [](const stb::Bot &bot) { return stb::evaluate(bot, classic).expected_score; };
    EXPECT(near(score(expert.with_skill(0)), score(easy)) && near(score(expert), 431363714383.0 / 39182082048));
    EXPECT(score(expert) < score(expert.with_skill(0.5)) && score(expert.with_skill(0.5)) < score(easy));
    EXPECT(expert.skill() == 1 && expert.with_skill(0).skill() == 0 && !easy.skill());
    EXPECT(stb::Bot(stb::Level::expert, classic, {}, 3).with_skill(0.5).seed() == 3u);
    for (const double skill : {-0.1, 1.1, std::numeric_limits<double>::quiet_NaN()}) {
        REFUSES(SHUTBOX_INVALID_ARGUMENT, "from 0 to 1", expert.with_skill(skill));
    }
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "only the expert", easy.with_skill(0.5));
}

static void a_game_keeps_its_start() {
    const stb::Position start = last_turn(4);
    const stb::Bot hard(stb::Level::hard);
    stb::Game game = stb::Game::from_position(start, 5, 2);
    EXPECT(game.position() == start && game.seed() == 5 && game.index() == 2 && game.history().empty());
    stb::play(game, {hard, hard, hard, hard});
    const stb::Game loaded = stb::Game::from_json(game.to_json());
    EXPECT(game.start() == start && loaded.start() == start && loaded == game && loaded.is_over());
    EXPECT(stb::Game(classic, start.format()).start() == stb::Position(classic, start.format()));
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "index", stb::Game::from_position(start, 5, ~std::uint64_t{0}));

    const auto run = stb::simulate_match_from({hard, hard, hard, hard}, start, {1, 5, 2});
    EXPECT(near(run.shares().at(game.winners().at(0)), 1.0 / static_cast<double>(game.winners().size())));
}

static void a_match_is_analysed_from_a_position() {
    const stb::Position start = last_turn(2);
    const stb::Bot expert(stb::Level::expert, classic, start.format());
    EXPECT(near(stb::evaluate_match_from({expert, expert}, start).shares.at(1), after_5_6));
    const auto run = stb::simulate_match_from({expert, expert}, start, {10000, 1});
    EXPECT(std::abs(run.shares().at(1) - after_5_6) < 4 * run.standard_error() && run.position() == start);
    EXPECT(stb::MatchSimulation::from_json(run.to_json()) == run);

    const auto whole = stb::simulate_match({expert, expert}, classic, start.format(), {10, 2});
    EXPECT(!whole.position());
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "only runs of the same game", run + whole);
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "", stb::evaluate_match_from({expert}, start));
    REFUSES(SHUTBOX_INVALID_FORMAT, "two or more", stb::simulate_match_from({expert}, stb::Position(), {10, 1}));
}

static void a_turn_is_analysed_from_a_position() {
    // With the 7 alone, one roll in six shuts the box.
    const stb::Position seven(stb::PositionOptions().open({7}));
    const stb::Bot hard(stb::Level::hard);
    stb::Game game = stb::Game::from_position(seven, 1);
    stb::EvaluationOptions options;
    options.position = game;
    const stb::Evaluation found = stb::evaluate(hard, classic, options);
    EXPECT(near(found.shut_probability, 1.0 / 6) && near(found.expected_score, 35.0 / 6));
    const auto run = stb::simulate_from(hard, seven, {10000, 1});
    EXPECT(std::abs(run.mean() - 35.0 / 6) < 4 * run.standard_error() && run.histogram().size() == 2);
    EXPECT(run.position() == seven && !stb::simulate(hard, classic, {1, 1}).position());

    const stb::Rules ten(stb::Preset::ten);
    REFUSES(SHUTBOX_INVALID_POSITION, "other rules", stb::evaluate(stb::Solver(ten), ten, options));
    REFUSES(SHUTBOX_WRONG_PHASE, "over", stb::simulate_from(hard, stb::play(game, {hard}), {10, 1}));
}

int main() {
    for (const int players : {2, 4}) {
        a_hint_looks_at_the_standings(players);
        the_advisor_judges_a_review(players);
    }
    an_explanation_has_the_figures_of_each_choice();
    a_single_player_is_advised_in_score();
    an_advisor_refuses_another_game();
    skill_goes_from_easy_to_the_best();
    a_game_keeps_its_start();
    a_match_is_analysed_from_a_position();
    a_turn_is_analysed_from_a_position();
}

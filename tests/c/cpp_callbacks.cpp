// Strategies, payoffs and progress as C++ functions: what they return, what they throw, and how long they live.
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "expect.hpp"

/// Not a std::exception, so that only the very object can come back.
struct Thrown {
    int number;
};

template <class Call>
bool throws(int number, Call call) {
    try {
        call();
    } catch (const Thrown &thrown) {
        return thrown.number == number;
    }
    return false;
}

static stb::Action first(const stb::Position &position) { return position.actions().front(); }

static std::vector<double> evenly(const stb::Position &, const std::vector<stb::Action> &actions) {
    return std::vector<double>(actions.size(), 1.0 / static_cast<double>(actions.size()));
}

static void functions_play_as_the_bots_that_they_describe() {
    const stb::Rules rules;
    const stb::Bot greedy(stb::Level::greedy);
    const auto expected = stb::simulate(greedy, rules, {500, 1}).histogram();
    EXPECT(stb::simulate(first, rules, {500, 1}).histogram() == expected);
    const auto table = stb::Strategy(first, stb::Sight::own_box).tabulate(rules);
    EXPECT(stb::simulate(table, rules, {500, 1}).histogram() == expected);
    EXPECT(table.choose(stb::Game()) == stb::Action::roll(2));
    EXPECT(near(stb::evaluate(stb::Strategy::mixed(evenly), rules).expected_score, 20.430431590147318));
}

static void bad_answers_are_refused() {
    stb::Game game({}, {}, 7);
    const auto always = [](stb::Tiles tiles) { return [=](const auto &) { return stb::Action::shut(tiles); }; };
    const auto weights = [](std::vector<double> shares) {
        return stb::Strategy::mixed([=](const auto &, const auto &) { return shares; });
    };
    REFUSES(SHUTBOX_ILLEGAL_MOVE, "8", stb::play(game, {always({1})}));
    REFUSES(SHUTBOX_INVALID_TILES, "99", stb::play(game, {always({99})}));
    REFUSES(SHUTBOX_STRATEGY_FAILED, "7 probabilities for 6", stb::play(game, {weights({1, 0, 0, 0, 0, 0, 0})}));
    REFUSES(SHUTBOX_NULL_POINTER, "empty", stb::Strategy(stb::Strategy::Choose()));
    REFUSES(SHUTBOX_NULL_POINTER, "empty", stb::Solver::payoff({}, nullptr));
    EXPECT(game.history().empty());
}

static void exceptions_come_back(int number) {
    const stb::Rules rules;
    const stb::Format format = stb::Format::rounds(1);
    const stb::Strategy failing([=](auto &) -> stb::Action { throw Thrown{number}; }, stb::Sight::own_box);
    const auto mixed = stb::Strategy::mixed([=](auto &, auto &) -> std::vector<double> { throw Thrown{number}; });
    stb::Game game(rules, {}, 7);
    EXPECT(throws(number, [&] { stb::play(game, {failing}); }) && game.history().empty());
    EXPECT(throws(number, [&] { stb::play(game, {mixed}); }));
    EXPECT(throws(number, [&] { failing.tabulate(rules); }));
    EXPECT(throws(number, [&] { stb::evaluate(failing, rules); }));
    EXPECT(throws(number, [&] { stb::evaluate_match({first, failing}, rules, format); }));
    EXPECT(throws(number, [&] { stb::simulate(failing, rules, {1000000, 1}, {2}); }));
    EXPECT(throws(number, [&] { stb::simulate_match({failing, first}, rules, format, {1000000, 1}, {2}); }));
    EXPECT(throws(number, [&] { stb::MatchSolver(rules, stb::Format::duel(), failing, 0, {2}); }));

    int calls = 0;
    const auto payoff = [&](auto &) -> double { throw Thrown{number + calls++}; };
    EXPECT(throws(number, [&] { stb::Solver::payoff(rules, payoff); }) && calls == 1);
    const stb::Work at_once{0, [=](double) -> bool { throw Thrown{number}; }};
    const stb::Work at_the_end{0, [=](double done) { return done < 1 ? true : throw Thrown{number}; }};
    for (const auto &work : {at_once, at_the_end}) {
        EXPECT(throws(number, [&] { stb::Solver(rules, stb::Objective::score, work); }));
        EXPECT(throws(number, [&] { stb::Bot(stb::Level::perfect, rules, format, {}, work); }));
    }

    // A callback may itself make a call that throws, and recover.
    stb::play(game, {[&](const stb::Position &position) {
        EXPECT(throws(number, [&] { stb::evaluate(failing, rules); }));
        return first(position);
    }});
    EXPECT(game.is_over());
}

static void a_direct_call_to_c_leaves_no_exception_behind() {
    const stb::Strategy failing([](auto &) -> stb::Action { throw Thrown{1}; });
    const stb::Game rolled = [] {
        stb::Game game({}, {}, 7);
        game.roll();
        return game;
    }();
    const auto fails_in_c = [&] {
        shutbox_action action;
        return shutbox_strategy_choose(failing.handle(), rolled.handle(), &action) == SHUTBOX_STRATEGY_FAILED;
    };
    EXPECT(fails_in_c() && stb::Strategy(first).choose(rolled) == stb::Action::shut({8}));

    // Nor does one from inside a callback.
    const stb::Strategy outer([&](const stb::Position &position) {
        EXPECT(fails_in_c());
        return first(position);
    });
    EXPECT(outer.choose(rolled) == stb::Action::shut({8}));
}

static void progress_reports_and_cancels() {
    double last = 0;
    const auto note = [&](double done) {
        EXPECT(done >= last);
        last = done;
        return true;
    };
    stb::Solver({}, stb::Objective::score, {1, note});
    EXPECT(last == 1);
    REFUSES(SHUTBOX_CANCELLED, "", stb::Solver(stb::Preset::twenty, {}, {1, [](double) { return false; }}));
}

static void a_function_lives_as_long_as_what_may_call_it() {
    const stb::Rules rules(stb::RulesOptions().tiles(6));
    const stb::Format format = stb::Format::rounds(2);
    auto captured = std::make_shared<int>();
    const std::weak_ptr<int> watch = captured;
    std::optional<stb::Strategy> reply =
        stb::MatchSolver(rules, format, [kept = std::move(captured)](const auto &at) { return first(at); }, 0);
    stb::Game game(rules, format, 1);
    stb::play(game, {*reply, *reply});
    EXPECT(game.is_over() && !watch.expired());
    reply.reset();
    EXPECT(watch.expired());
}

int main() {
    functions_play_as_the_bots_that_they_describe();
    bad_answers_are_refused();
    auto other_thread = std::async(std::launch::async, exceptions_come_back, 100);
    exceptions_come_back(200);
    other_thread.get();
    a_direct_call_to_c_leaves_no_exception_behind();
    progress_reports_and_cancels();
    a_function_lives_as_long_as_what_may_call_it();
}

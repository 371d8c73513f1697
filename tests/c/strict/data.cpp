// Prints data and refusals, one JSON text on each line. It is built with exceptions and without, under -Wshadow.
#include <iostream>
#include <optional>
#include <shutthebox.hpp>
#include <string>
#include <vector>

namespace stb = shutthebox;

static void print(const std::string &name, const std::string &json) { std::cout << name << ' ' << json << '\n'; }

static void print(const std::string &name, const std::optional<stb::Error> &error) {
    print(name, error ? error->to_json() : "null");
}

static void values(const stb::Rules &rules, const stb::Format &format) {
    stb::Game game(rules, format, 7);
    print("roll", game.roll().to_json());
    print("format", stb::Format::from_json(format.to_json()).to_json());
    print("position", stb::Position::from_json(game.position().to_json()).to_json());
    print("actions", stb::to_json(game.actions()));
    print("outcomes", stb::to_json(rules.rolls()));
    print("hint", stb::to_json(stb::Solver(rules).hint(game)));
    print("advice", stb::Advisor(rules, format).explain(game).to_json());
    game.apply(stb::Action::from_json(game.actions().front().to_json()));

    const stb::Bot easy(stb::Level::easy, rules, format);
    stb::play(game, {easy, easy});
    print("history", game.history_to_json());
    print("news", game.history_to_json(2));
    print("review", stb::review(game).to_json());
    stb::Records records;
    records.add(game);
    print("records", stb::to_json(records.all()));
}

static void analyses(const stb::Rules &rules, const stb::Format &format) {
    const auto last = [](const stb::Position &position) { return position.actions().back(); };
    stb::EvaluationOptions options;
    options.reach = true;
    print("evaluation", stb::evaluate(last, rules, options).to_json());
    print("simulation", stb::simulate(stb::Strategy(last).named("last"), rules, stb::Games{20, 1}).to_json());

    const stb::Bot easy(stb::Level::easy, rules, format);
    print("match", stb::evaluate_match({easy, easy}, rules, format).to_json());
    print("matches", stb::simulate_match({easy, easy}, rules, format, stb::Games{20, 1}).to_json());
}

static void refusals(const stb::Position &position) {
    print("legal", position.refusal_of(stb::Action::shut({8})));
    print("wrong_sum", position.refusal_of(stb::Action::shut({1, 2})));
    print("no_such_tile", position.refusal_of(stb::Action::shut({99})));
    print("whole", stb::Position::refusal_of_json(position.to_json()));
    for (const auto &error : {stb::Action::refusal_of_json("{"), stb::Format::refusal_of_json("{"),
                              stb::Game::refusal_of_json("{"), stb::Position::refusal_of_json("{"),
                              stb::Records::refusal_of_json("{"), stb::Rules::refusal_of_json("{")}) {
        print(error->code() + ':' + *error->reason(), error->details());
    }
}

// With an argument, it makes a wrong move without asking first.
int main(int argc, char **) {
    const stb::Position rolled = stb::Position().roll({4, 4});
    if (argc > 1) return rolled.shut({1, 2}).is_over();
    const stb::Rules rules(stb::RulesOptions().tiles(6));
    values(rules, stb::Format::duel());
    analyses(rules, stb::Format::duel());
    refusals(rolled);
}

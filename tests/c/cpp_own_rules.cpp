// Rules of one's own, kept games and printing. The figures are those of an independent implementation.
#include <sstream>
#include <unordered_set>
#include <vector>

#include "expect.hpp"

static stb::Rules with(const stb::Answers &answers) { return stb::Rules(stb::RulesOptions().answers(answers)); }

template <class T>
static std::string printed(const T &value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

static void answers_and_points() {
    stb::Answers wild_doubles;
    for (int face = 1; face <= 6; face++) {
        wild_doubles[{face, face}] = {2 * face, {1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}};
    }
    EXPECT(stb::Solver(with(wild_doubles)).exact_value() == "103624717733/14693280768");
    EXPECT(with(wild_doubles).answers() == wild_doubles);

    const stb::Rules rules = with({{{3, 3}, {6, {1}, {2}}}, {{6, 5}, {}}});
    EXPECT(rules == stb::Rules::from_json(R"({"answers": {"3+3": [6, [1], [2]], "5+6": []}})"));
    EXPECT(with(rules.answers()) == rules && with({}) == stb::Rules() && stb::Rules().answers().empty());
    EXPECT(stb::Position(rules).roll({3, 3}).refusal_of(stb::Action::shut({3}))->reason() == "not_an_answer");
    REFUSES(SHUTBOX_INVALID_RULES, "roll [3, 7]", with({{{3, 7}, {1}}}));
    REFUSES(SHUTBOX_INVALID_RULES, "-1", with({{{3, 4}, {-1}}}));
    REFUSES(SHUTBOX_INVALID_RULES, "at least one tile", with({{{3, 4}, {7, stb::Tiles()}}}));

    EXPECT(stb::Rules(stb::RulesOptions().answers({{{3, 3}, {6, {1}}}}).points({{9, 20}})) ==
           stb::Rules::from_json(R"({"answers": {"3+3": [6, [1]]}, "points": {"9": 20}})"));
    std::map<int, int> squares;
    for (int tile = 2; tile <= 9; tile++) squares[tile] = tile * tile;
    const stb::Rules squared(stb::RulesOptions().points(squares));
    EXPECT(stb::Solver(squared).exact_value() == "168497207333/2448880128" && squared.points() == squares);
    REFUSES(SHUTBOX_INVALID_RULES, "points", stb::Rules(stb::RulesOptions().points({{9, 0}})));
    EXPECT(stb::Rules::preset("Thai") == stb::Preset::jackpot && stb::Rules::preset("The 300").dice() == 4);
}

static void the_most_moves_fit_the_constant() {
    stb::Answers table;
    auto &answers = table[{1, 1}];
    for (unsigned bits = 1; bits <= SHUTBOX_MAX_MOVES; bits++) answers.push_back(stb::detail::from_bits(2 * bits));
    EXPECT(stb::Position(with(table)).roll({1, 1}).legal_moves().size() == SHUTBOX_MAX_MOVES);
    answers.push_back({1, 9});
    REFUSES(SHUTBOX_INVALID_RULES, "roll [1, 1]", with(table));
}

static void a_handicap_and_kept_games() {
    const stb::Rules rules;
    const stb::Format format(stb::FormatOptions().limit(45).shut_wins(false).handicap({5, 0}));
    const std::vector<stb::Strategy> seats{stb::Bot(stb::Level::hard, rules), stb::Bot(stb::Level::greedy, rules)};
    EXPECT(format.handicap() == std::vector<int>{5, 0} && stb::Format::rounds().handicap().empty());
    EXPECT(near(stb::evaluate_match(seats, rules, format).shares[0], 0.49432363031898885));
    REFUSES(SHUTBOX_INVALID_FORMAT, "handicap", stb::Format(stb::FormatOptions().handicap({-1, 0})));

    const auto run = [&](stb::Games games) { return stb::simulate_match(seats, rules, format, games); };
    std::vector<std::uint64_t> scores;
    std::vector<bool> winners;
    for (std::uint64_t index = 0; index < 20; index++) {
        stb::Game game(rules, format, 1, index);
        stb::play(game, seats);
        const auto totals = game.scores();
        scores.insert(scores.end(), totals.begin(), totals.end());
        winners.insert(winners.end(), {totals[0] <= totals[1], totals[1] <= totals[0]});
    }
    const auto kept = run({8, 1, 0, true}) + run({12, 1, 8, true}), half = run({8, 1, 0, true}) + run({12, 1, 8});
    EXPECT(kept.scores() == scores && kept.winners() == winners);
    EXPECT(half.scores().empty() && half.winners().empty() && half == kept);
    // Two shares add up to 1, so they vary alike.
    EXPECT(kept.standard_errors().size() == 2 && near(kept.standard_errors()[1], kept.standard_error()));
    REFUSES(SHUTBOX_TOO_LARGE, "50000000", run({50000001, 1, 0, true}));
    EXPECT(stb::simulate(seats[0], rules, {7, 1, 0, true}).scores().size() == 7);
}

static void a_first_program() {
    const stb::Position start, rolled = start.apply(start.actions()[0], {3, 5});
    EXPECT(std::unordered_set<stb::Position>{rolled, start.roll({6, 2}), start.roll({2, 5})}.size() == 2);
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "give the faces", start.apply(start.actions()[0]));
    EXPECT(printed(rolled) == "[1][2][3][4][5][6][7][8][9]\nRolled 3+5 = 8");

    stb::Game game = stb::Game::from_position(rolled);
    const stb::Choice best = game.hint()[0];
    EXPECT(printed(best).rfind("shut 8: ", 0) == 0 && printed(best).find(", best") != std::string::npos);
    game.apply(best);
    EXPECT(game.position() == rolled.apply(best) && printed(game) == game.render());
    EXPECT(game.rules().render(game.open()) == "[1][2][3][4][5][6][7] . [9]");
}

int main() {
    answers_and_points();
    the_most_moves_fit_the_constant();
    a_handicap_and_kept_games();
    a_first_program();
}

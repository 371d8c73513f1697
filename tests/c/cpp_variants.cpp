// Two rows, limits, knockouts and shares, through the C++ header.
#include <numeric>
#include <vector>

#include "expect.hpp"

using Flags = std::vector<bool>;
using Ints = std::vector<int>;

static void one_row() {
    const stb::Rules ten(stb::RulesOptions(stb::Preset::ten).one_die_after({9, 7, 8}));
    EXPECT(ten.one_die_after() == Ints{7, 8, 9} && ten.dice_options({1, 10}) == Ints{1, 2});
    EXPECT(!ten.back_row() && ten.front_weight() == 1 && !ten.faces_matter() && ten.layout().at(9) == Ints{10});
    EXPECT(stb::Rules(stb::RulesOptions(ten).one_die_after({})) == stb::Preset::ten);
    EXPECT(ten.describe().find("Tiles: 1-10.\n") == 0);
    REFUSES(SHUTBOX_INVALID_RULES, "one_die_after", stb::Rules(stb::RulesOptions().one_die_after({99})));

    const stb::Rules faces(stb::RulesOptions().moves(stb::MoveRule::faces_or_total));
    EXPECT(faces.faces_matter() && faces.legal_moves(faces.tiles(), {2, 5}) == std::vector<Ints>{{7}, {2, 5}});
}

static void two_rows() {
    const stb::Rules shutter = stb::Preset::double_shutter;
    EXPECT(shutter.back_row() == stb::BackRow::reversed && shutter.front_weight() == 2 && shutter.box_count() == 19683);
    EXPECT(stb::name(*shutter.back_row()) == "reversed" && stb::parse<stb::BackRow>("same") == stb::BackRow::same);

    const stb::Rules small(stb::RulesOptions(shutter).tiles(2));
    EXPECT(small.tiles() == Ints{1, 2, 13, 14} && small.layout() == std::vector<Ints>{{1, 14}, {2, 13}});
    EXPECT(small.number(14) == 2 && small.in_view({1, 13, 14}) == Ints{1, 13});
    EXPECT(small.describe_action(stb::Action::shut({1, 14})) == "shut 1+back 2");
    EXPECT(small.boxes().size() == 9 && small.index(small.tiles()) == 8 && stb::Solver(small).values().size() == 9);
    EXPECT(stb::Solver::payoff(small, [&](const Ints &open) { return static_cast<double>(small.score(open)); })
               .value() == stb::Solver(small).value());
    REFUSES(SHUTBOX_INVALID_TILES, "15", small.number(15));
    REFUSES(SHUTBOX_INVALID_TILES, "back 2", small.in_view({1}));

    EXPECT(stb::Rules(stb::RulesOptions(small).back_row(stb::BackRow::same)).back_row() == stb::BackRow::same);
    EXPECT(stb::Rules(stb::RulesOptions(small).back_row(std::nullopt).front_weight(1)).tiles() == Ints{1, 2});
}

static void formats() {
    const stb::Format format(stb::FormatOptions().count(50).players(3).shut_wins(false).limit(45).knockout(true));
    EXPECT(format.count() == 50 && format.players() == 3 && format.limit() == 45 && format.knockout());
    EXPECT(format != stb::Format(stb::FormatOptions(format).limit(46)));
    EXPECT(stb::Format(stb::FormatOptions(format).limit({}).knockout(false)) == stb::Format::rounds(50, 3, false));
    EXPECT(stb::Format(stb::FormatOptions(stb::FormatKind::duel).players(4)) == stb::Format::duel(4));
    EXPECT(stb::Format::duel(2) == stb::Format::duel() && stb::Format::duel(3) != stb::Format::duel());
    EXPECT(!stb::Format::rounds().limit() && stb::Format(stb::FormatOptions()) == stb::Format::rounds());
    REFUSES(SHUTBOX_INVALID_FORMAT, "limit", stb::Format(stb::FormatOptions().knockout(true)));
    REFUSES(SHUTBOX_INVALID_FORMAT, "players", stb::Format::duel(9));

    // Seat 0 is over the limit, from this round or from an earlier one.
    const auto options = stb::PositionOptions({}, format).round(3).player(1).scores({50, 10, 10});
    const stb::Position still_in(options), out(options.knocked_out({true, false, false}));
    EXPECT(still_in.knocked_out() == Flags(3) && out.knocked_out() == Flags{true, false, false} && out != still_in);
}

static void shares() {
    const stb::Rules rules;
    const auto format = stb::Format::rounds(1, 3);
    const stb::MatchSolver solver(rules, format);
    const std::vector<stb::Strategy> seats(3, solver);
    const auto solved = solver.shares(), evaluated = stb::evaluate_match(seats, rules, format).shares;
    EXPECT(solved.size() == 3 && near(solved[2], 0.3281596207295962) && near(evaluated.at(2), solved[2]));
    EXPECT(solver.value() == solved[0]);

    const auto part = [&](std::uint64_t start, std::uint64_t games) {
        return stb::simulate_match(seats, rules, format, stb::Games{games, 1, start});
    };
    const auto simulated = part(0, 500).shares();
    EXPECT((part(0, 200) + part(200, 300)).shares() == simulated);
    EXPECT(near(std::accumulate(simulated.begin(), simulated.end(), 0.0), 1));

    stb::Game game(rules, format, 7);
    stb::play(game, seats);
    const auto winner = static_cast<std::size_t>(game.winners().at(0));
    EXPECT(near(solver.shares(game).at(winner), 1.0 / static_cast<double>(game.winners().size())));
    EXPECT(stb::review(game, solver).unit == "share");
}

int main() {
    one_row();
    two_rows();
    formats();
    shares();
}

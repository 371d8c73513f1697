// Rules, formats, positions, games and records in C++: their values, their ownership and their errors.
#include <sstream>
#include <type_traits>
#include <unordered_set>
#include <utility>
#include <vector>

#include "expect.hpp"

using Ints = std::vector<int>;
using Moves = std::vector<stb::Tiles>;
using Scores = std::vector<std::uint64_t>;

template <class... Class>
constexpr bool are_values = (... && (std::is_copy_constructible_v<Class> && std::is_copy_assignable_v<Class> &&
                                     std::is_nothrow_move_constructible_v<Class> &&
                                     std::is_nothrow_move_assignable_v<Class>));
static_assert(are_values<stb::Rules, stb::RulesOptions, stb::Format, stb::Position, stb::PositionOptions, stb::Game,
                         stb::Solver, stb::MatchSolver, stb::Bot, stb::Strategy, stb::Simulation, stb::Records>);

static void rules_and_formats() {
    const stb::Rules classic;
    EXPECT(classic.legal_moves({5, 3, 2, 1}, 5) == Moves{{5}, {2, 3}});
    EXPECT(stb::Rules(stb::Preset::jackpot).legal_moves(classic.tiles(), {1, 4}) == Moves{{5}, {4}, {1}});
    EXPECT(classic.dice_options({1, 2}) == Ints{1, 2} && !classic.max_tiles());
    const auto seven = classic.rolls().at(5);
    EXPECT(seven.total == 7 && seven.ways == 6 && near(seven.probability, 1.0 / 6) && seven.faces.size() == 2);
    EXPECT(classic.rolls(1).size() == 6 && stb::Rules::preset("digits").score({2, 3, 6}) == 236);
    EXPECT(stb::Rules(stb::RulesOptions().tiles(12)) == stb::Preset::full_house && classic != stb::Preset::odds);
    EXPECT(stb::Rules(stb::RulesOptions().tiles({5})).tiles() == Ints{5});

    const auto &options = stb::RulesOptions(stb::Preset::odds).scoring(stb::Scoring::count).dice(3).sides(4);
    const auto forced = options.one_die(stb::OneDie::low_total).one_die_forced(true);
    const stb::Rules own(forced.max_tiles(2).losing_totals({7, 11}));
    EXPECT(stb::Rules(options).dice() == 3 && !stb::Rules(options).max_tiles());
    EXPECT(own.tiles() == Ints{1, 3, 5, 7, 9} && own.scoring() == stb::Scoring::count && own.one_die_forced());
    EXPECT(own.one_die() == stb::OneDie::low_total && own.dice() == 3 && own.sides() == 4 && own.max_tiles() == 2);
    EXPECT(own.losing_totals() == Ints{7, 11} && stb::Rules::from_json(own.to_json()) == own);
    EXPECT(stb::Rules(stb::RulesOptions().moves(stb::MoveRule::face_or_sum)).moves() == stb::MoveRule::face_or_sum);

    const auto format = stb::Format::rounds(3, 4, false);
    EXPECT(format.kind() == stb::FormatKind::rounds && format.count() == 3 && format.players() == 4);
    EXPECT(!format.shut_wins() && format != stb::Format::rounds(3, 4));
    EXPECT(stb::Format::rounds(5) == stb::Format::rounds() && stb::Format() == stb::Format::solo());
    EXPECT(stb::name(stb::Preset::three_hundred) == "three_hundred" && stb::name(stb::Phase::over) == "over");
    EXPECT(stb::name(stb::Scoring::digits) == "digits" && stb::name(stb::MoveRule::face_or_sum) == "face_or_sum");
    EXPECT(stb::parse<stb::OneDie>("Low-Total") == stb::OneDie::low_total && stb::version() == SHUTBOX_VERSION);
}

static void positions() {
    const stb::Position late(
        stb::PositionOptions({}, stb::Format::rounds()).round(4).player(1).scores({36, 30}).open({1, 2, 3, 5, 8}));
    EXPECT(late.round() == 4 && late.player() == 1 && late.scores() == Scores{36, 30} && late.faces().empty());
    const auto rolled = late.roll({4, 4});
    EXPECT(rolled != late && rolled.phase() == stb::Phase::shut && rolled.faces() == Ints{4, 4});
    EXPECT(rolled.actions().at(1) == stb::Action::shut({5, 3}) && rolled.shut({8}).open() == Ints{1, 2, 3, 5});
    EXPECT(rolled.describe() != late.describe() && rolled.format() == stb::Format::rounds());
    EXPECT(stb::Position(stb::PositionOptions().faces({1, 2})) == stb::Position().roll({1, 2}));

    const stb::Position duel(
        stb::PositionOptions({}, stb::Format::duel()).boxes({{1}, {9}}).finished({false, true}).scores({0, 9}));
    EXPECT(duel.boxes() == Moves{{1}, {9}} && duel.finished() == std::vector<bool>{false, true});
    EXPECT(duel.dice_options() == Ints{1, 2} && duel.roll({1}).shut({1}).winners() == Ints{0});
}

static void games_and_records() {
    stb::Game game({}, stb::Format::rounds(1), 7);
    const auto roll = game.roll();
    EXPECT(roll.faces == Ints{4, 4} && roll.total == 8 && !roll.blocked && game.seed() == 7 && game.index() == 0);
    const stb::Position before = game.position();
    game.shut({3, 5});
    EXPECT(game.can_undo() && game.position() != before);
    game.undo();
    EXPECT(game.position() == before && game.legal_moves().size() == 6 && !game.can_undo());
    EXPECT(!game.apply(stb::Action::shut({8})) && !game.roll_faces({1, 1}).blocked);
    game.shut({2});
    EXPECT(game.roll_faces({1, 1}).blocked && game.sheet() == std::vector<Scores>{{35}, {}});

    const auto history = game.history();
    EXPECT(history.size() == 6 && history[0].kind == stb::EventKind::roll && !history[0].supplied);
    EXPECT(history[1].tiles == Ints{8} && history[2].supplied && history[3].open == Ints{1, 3, 4, 5, 6, 7, 9});
    EXPECT(history[5].kind == stb::EventKind::turn_end && history[5].score == 35 && history[5].round == 1);

    const std::string longer_than_a_first_buffer(1500, 'x');
    game.set_meta("", "");
    game.set_meta("é", longer_than_a_first_buffer);
    game.set_meta("gone", "soon");
    game.set_meta("gone", std::nullopt);
    EXPECT(game.meta() == std::map<std::string, std::string>{{"", ""}, {"é", longer_than_a_first_buffer}});
    auto loaded = stb::Game::from_json(game.to_json());
    EXPECT(loaded == game && game.copy(8).seed() == 8 && stb::Game().seed() != stb::Game().seed());
    EXPECT(loaded.apply(stb::Action::roll(2)) == game.roll(2) && loaded.history() == game.copy().history());
    EXPECT(history[0] != history[2] && roll != stb::Game().roll_faces({4, 3}));

    const stb::Bot greedy(stb::Level::greedy);
    const auto first = stb::Action::shut(game.legal_moves().at(0));
    EXPECT(greedy.choose(game) == first && greedy.play(game) == first && game != loaded);

    stb::Records records, merged;
    EXPECT(records.add(game) && !records.add(game, 0) && !records.best() && records != merged);
    EXPECT(records.best({}, stb::FormatKind::rounds).value().score == 35);
    EXPECT(records.best(game.rules(), game.format()).has_value() && records.size() == 1);
    merged.merge(stb::Records::from_json(records.to_json()));
    const auto all = merged.all();
    EXPECT(merged == records && all.size() == 1 && all[0].rules == game.rules() && all[0].open == history[5].open);
}

static void ownership() {
    stb::Game game({}, {}, 7), copy = game;
    game.roll();
    EXPECT(copy.history().empty());
    copy = game;
    const stb::Game &same = copy;
    copy = same;
    const stb::Game moved = std::move(game);
    EXPECT(moved == copy);
    REFUSES(SHUTBOX_NULL_POINTER, "moved from", game.roll());
    game = moved;
    EXPECT(game == moved);

    // To C a NULL format means solo, which a format that was moved from must not become.
    stb::Format format = stb::Format::duel();
    const stb::Format taken = std::move(format);
    REFUSES(SHUTBOX_NULL_POINTER, "moved from", stb::Game({}, format));
}

static void changed_rules_and_their_boxes() {
    const stb::Rules small(stb::RulesOptions().tiles({2, 5}).scoring(stb::Scoring::digits));
    EXPECT(small.box_count() == 4 && small.worst_score() == 25);
    EXPECT(small.boxes() == std::vector<stb::Tiles>{{}, {2}, {5}, {2, 5}});
    const stb::Rules changed(stb::RulesOptions(small).sides(8));
    EXPECT(changed.sides() == 8 && changed.tiles() == small.tiles() && changed.scoring() == stb::Scoring::digits);
    EXPECT(stb::Action::shut({5, 3}).describe() == "shut 3+5");
}

static void streams_and_containers() {
    stb::Game game({}, stb::Format::duel(), 7);
    game.roll();
    std::ostringstream out;
    out << stb::Preset::odds << '|' << game.phase() << '|' << game.actions().at(1) << '|';
    out << game.format() << '|' << game;
    EXPECT(out.str() == "odds|shut|shut 1+7|duel: players 2|" + game.render());
    out.str("");
    out << game.rules();
    EXPECT(stb::Rules::from_json(out.str()) == game.rules());

    const stb::Position start;
    EXPECT(std::unordered_set<stb::Position>{start, game, start.roll({1, 2}), stb::Position()}.size() == 3);
    EXPECT(std::hash<stb::Position>()(start) != std::hash<stb::Position>()(game));
    const std::hash<stb::Action> hash;
    EXPECT(hash({stb::ActionKind::shut, 0, {5, 3}}) == hash(stb::Action::shut({3, 5})));
    EXPECT(hash(stb::Action::shut({8})) != hash(stb::Action::shut({3, 5})));
    EXPECT(std::unordered_set<stb::Action>{stb::Action::shut({1, 2}), stb::Action::shut({2, 1})}.size() == 1);
    EXPECT(std::unordered_set<stb::Format>{stb::Format::rounds(5), stb::Format::rounds(), {}}.size() == 2);
    const auto presets = stb::all<stb::Preset>();
    EXPECT(std::unordered_set<stb::Rules>(presets.begin(), presets.end()).size() == presets.size());
    EXPECT(presets.at(11) == stb::Preset::three_hundred && presets.back() >= stb::Preset::double_shutter);
    EXPECT(stb::all<stb::Level>().back() == stb::Level::expert);
}

static void errors() {
    stb::Game game({}, {}, 7);
    REFUSES(SHUTBOX_WRONG_PHASE, "roll", game.shut({1}));
    for (const Ints &faces : {Ints{}, Ints{1, 1, 1, 1, 1}, Ints{257, 1}, Ints{-255, 1}, Ints{7, 1}}) {
        REFUSES(SHUTBOX_INVALID_ROLL, "", game.roll_faces(faces));
    }
    game.roll();
    const stb::Game before = game;
    REFUSES(SHUTBOX_ILLEGAL_MOVE, "add up to 3", game.shut({1, 2}));
    REFUSES(SHUTBOX_INVALID_TILES, "a box has one of each", game.shut({8, 8}));
    for (const int tile : {-1, 0, 25, 32, 40}) REFUSES(SHUTBOX_INVALID_TILES, std::to_string(tile), game.shut({tile}));
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "UTF-8", game.set_meta("key", "\xff"));
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "NUL", game.set_meta("key", std::string(1, '\0')));
    REFUSES(SHUTBOX_INVALID_SAVE, "NUL", stb::Game::from_json(game.to_json() + '\0'));
    REFUSES(SHUTBOX_INVALID_SAVE, "NUL at byte 0", stb::Records::from_json(std::string(100, '\0')));
    REFUSES(SHUTBOX_INVALID_RULES, "NUL", stb::Rules::from_json(std::string(1, '\0')));
    REFUSES(SHUTBOX_INVALID_ROLL, "0", stb::Game().roll(0));
    EXPECT(stb::Action::shut({3, 3}) != stb::Action::shut({6}) && stb::Action::shut({5, 3}).tiles == Ints{3, 5});
    EXPECT(game == before);

    REFUSES(SHUTBOX_INVALID_SAVE, "", stb::Game::from_json("{"));
    REFUSES(SHUTBOX_INVALID_RULES, "25", stb::Rules(stb::RulesOptions().tiles(25)));
    REFUSES(SHUTBOX_INVALID_RULES, "63", stb::Rules(stb::RulesOptions().losing_totals({63})));
    REFUSES(SHUTBOX_INVALID_RULES, "40", stb::Rules(stb::RulesOptions().tiles({1, 40})));
    REFUSES(SHUTBOX_INVALID_FORMAT, "51", stb::Format::rounds(51));
    REFUSES(SHUTBOX_INVALID_POSITION, "round", stb::Position(stb::PositionOptions().round(2)));
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "99", stb::Bot(static_cast<stb::Level>(99)));
    REFUSES(SHUTBOX_TOO_LARGE, "", stb::MatchSolver(stb::Preset::twenty, stb::Format::duel()));
    REFUSES(SHUTBOX_INVALID_ARGUMENT, "Solver::target", stb::Solver({}, stb::Objective::target));
    EXPECT(stb::Error(SHUTBOX_ILLEGAL_MOVE, "").code() == "illegal_move");
}

int main() {
    rules_and_formats();
    changed_rules_and_their_boxes();
    positions();
    games_and_records();
    ownership();
    streams_and_containers();
    errors();
}

// Grades a strategy of your own, then plays it against the expert and reviews the match.
#include <iomanip>
#include <iostream>
#include <shutthebox.hpp>

namespace stb = shutthebox;

// Actions come in canonical order, so the last rolls all the dice or shuts the most tiles.
static stb::Action most_tiles(const stb::Position &position) { return position.actions().back(); }

int main() try {
    const stb::Rules rules(stb::Preset::classic);
    const stb::Format format = stb::Format::rounds(3);
    const stb::Strategy mine(most_tiles, stb::Sight::own_box);
    const stb::Bot expert(stb::Level::expert, rules, format);

    const stb::Evaluation grade = stb::evaluate(mine, rules);
    std::cout << std::fixed << std::setprecision(3) << "Shutting the most tiles scores " << grade.expected_score
              << " a turn, " << grade.regret << " more than best play.\n"
              << "Its equity against the expert is " << stb::evaluate_match({mine, expert}, rules, format).equity
              << ".\n";

    stb::Game game(rules, format, 7);
    stb::play(game, {mine, expert});
    std::cout << "With seed 7 the totals are " << game.scores()[0] << " and " << game.scores()[1] << ".\n";
    for (const stb::ReviewStep &step : stb::review(game).steps) {
        if (step.severity < stb::Severity::mistake) continue;
        std::cout << "Round " << step.round << ": " << step.action << " was a " << step.severity << " and cost "
                  << step.loss << "; best was " << step.best << ".\n";
    }
} catch (const stb::Error &error) {
    std::cerr << error.code() << ": " << error.what() << '\n';
    return 1;
}

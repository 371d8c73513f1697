// For the arguments PRESET FORMAT SEED BOT..., prints the save of that game as those bots play it.
#include <iostream>
#include <shutthebox.hpp>
#include <string>
#include <vector>

namespace stb = shutthebox;

int main(int count, char **arguments) try {
    if (count < 5) {
        std::cerr << "usage: transcript PRESET FORMAT SEED BOT...\n";
        return 2;
    }
    const auto rules = stb::Rules::preset(arguments[1]);
    const stb::Format format = stb::parse<stb::FormatKind>(arguments[2]);
    std::vector<stb::Strategy> bots;
    for (int at = 4; at < count; at++) bots.push_back(stb::Bot(stb::parse<stb::Level>(arguments[at]), rules, format));
    stb::Game game(rules, format, std::stoull(arguments[3]));
    stb::play(game, bots);
    std::cout << game.to_json() << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}

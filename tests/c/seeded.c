// Prints the save of a game between bots, for the driver to compare with Python's: seeded PRESET FORMAT SEED BOT...
#include "check.h"

int main(int argc, char **argv) {
    shutbox_rules *rules;
    shutbox_format *format;
    shutbox_game *game;
    shutbox_strategy *owned[SHUTBOX_MAX_PLAYERS];
    const shutbox_strategy *seats[SHUTBOX_MAX_PLAYERS];
    CHECK(argc > 4 && argc <= 4 + SHUTBOX_MAX_PLAYERS);
    const uint64_t seed = strtoull(argv[3], NULL, 10);
    const size_t players = (size_t)argc - 4;

    OK(shutbox_rules_new_preset(value_of(SHUTBOX_NAMED_PRESET, argv[1]), &rules));
    OK(shutbox_format_new(value_of(SHUTBOX_NAMED_FORMAT_KIND, argv[2]), &format));
    OK(shutbox_game_new(rules, format, &seed, 0, &game));
    for (size_t seat = 0; seat < players; seat++) {
        seats[seat] = owned[seat] = bot_strategy(argv[4 + seat], rules, format);
    }
    // What was made from them does not need them.
    shutbox_format_free(format);
    shutbox_rules_free(rules);

    OK(shutbox_play(game, seats, players));
    char *save = save_of(game);
    puts(save);
    free(save);
    for (size_t seat = 0; seat < players; seat++) shutbox_strategy_free(owned[seat]);
    shutbox_game_free(game);
    return 0;
}

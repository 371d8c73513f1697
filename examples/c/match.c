// Three rounds against the expert, played from standard input. A question mark asks for a hint.
//
//     cc match.c $(pkg-config --cflags --libs shutthebox) -o match && ./match [SEED]
#include <inttypes.h>
#include <shutthebox.h>
#include <stdio.h>
#include <stdlib.h>

enum { YOU = 0, COMPUTER = 1 };

static void must(shutbox_status status) {
    char message[512] = "";
    size_t count;
    if (status == SHUTBOX_OK) return;
    shutbox_last_error(message, sizeof message, &count);
    fprintf(stderr, "error: %s\n", message);
    exit(EXIT_FAILURE);
}

static void print_tiles(shutbox_tiles tiles) {
    for (int tile = 1; tiles >> tile; tile++) {
        if (SHUTBOX_HAS_TILE(tiles, tile)) printf(" %d", tile);
    }
}

static void print_action(shutbox_action action) {
    if (action.kind == SHUTBOX_ACTION_ROLL) {
        printf("roll %s", action.dice == 1 ? "one die" : "the dice");
    } else {
        printf("shut");
        print_tiles(action.tiles);
    }
}

static void print_hint(const shutbox_advisor *advisor, const shutbox_position *position) {
    shutbox_explanation *explanation;
    shutbox_advice choices[SHUTBOX_MAX_MOVES];
    size_t count;
    must(shutbox_advisor_explain(advisor, position, &explanation));
    must(shutbox_explanation_choices(explanation, choices, SHUTBOX_MAX_MOVES, &count));
    puts(choices[0].sentence);
    shutbox_explanation_free(explanation);
}

// Asks which action to take, if there is a choice. False means that the input has ended.
static bool ask(const shutbox_advisor *advisor, const shutbox_position *position, shutbox_action *action) {
    shutbox_action actions[SHUTBOX_MAX_MOVES];
    shutbox_tiles open;
    size_t count;
    must(shutbox_position_actions(position, actions, SHUTBOX_MAX_MOVES, &count));
    must(shutbox_position_open(position, &open));
    unsigned long number = count == 1;
    while (number < 1 || number > count) {
        char line[80];
        printf("Open:");
        print_tiles(open);
        for (size_t at = 0; at < count; at++) {
            printf("\n  %zu) ", at + 1);
            print_action(actions[at]);
        }
        printf("\nChoose from 1 to %zu, or ? for a hint: ", count);
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin)) return false;
        if (line[0] == '?') print_hint(advisor, position);
        number = strtoul(line, NULL, 10);
    }
    *action = actions[number - 1];
    return true;
}

static void play(shutbox_game *game, const shutbox_bot *bot, const shutbox_advisor *advisor) {
    const shutbox_position *position;  // Lent: it follows the game.
    int32_t phase, player, winners[2];
    uint64_t scores[2];
    size_t count;
    must(shutbox_game_position(game, &position));
    do {
        shutbox_action action;
        shutbox_roll roll;
        must(shutbox_position_player(position, &player));
        if (player == COMPUTER) {
            must(shutbox_bot_choose(bot, game, &action));
        } else if (!ask(advisor, position, &action)) {
            puts("\nGoodbye.");
            return;
        }
        must(shutbox_game_apply(game, action, &roll));
        printf("%s: ", player == YOU ? "You" : "Computer");
        print_action(action);
        if (roll.faces.count > 0) printf(": %d%s", roll.total, roll.blocked ? ", blocked\n" : "");
        putchar('\n');
        must(shutbox_position_phase(position, &phase));
    } while (phase != SHUTBOX_PHASE_OVER);

    must(shutbox_position_scores(position, scores, 2, &count));
    printf("You %" PRIu64 ", computer %" PRIu64 ". ", scores[YOU], scores[COMPUTER]);
    must(shutbox_position_winners(position, winners, 2, &count));
    puts(count == 2 ? "A draw." : winners[0] == YOU ? "You win." : "The computer wins.");
}

int main(int argc, char **argv) {
    const uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    shutbox_rules *rules;
    shutbox_format *format;
    shutbox_game *game;
    shutbox_bot *bot;
    shutbox_advisor *advisor;
    must(shutbox_rules_new_preset(SHUTBOX_PRESET_CLASSIC, &rules));
    must(shutbox_format_new_rounds(3, 2, true, &format));
    must(shutbox_game_new(rules, format, argc > 1 ? &seed : NULL, 0, &game));
    must(shutbox_bot_new(SHUTBOX_LEVEL_EXPERT, rules, format, NULL, NULL, &bot));
    must(shutbox_advisor_new(rules, format, NULL, &advisor));

    play(game, bot, advisor);

    shutbox_advisor_free(advisor);
    shutbox_bot_free(bot);
    shutbox_game_free(game);
    shutbox_format_free(format);
    shutbox_rules_free(rules);
    return EXIT_SUCCESS;
}

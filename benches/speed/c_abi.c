/* The C side of the rows "C ABI": the same loop as in c_abi.rs. It prints the answer and the seconds of one run. */
#define _POSIX_C_SOURCE 199309L

#include <shutthebox.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void check(shutbox_status status) {
    if (status == SHUTBOX_OK) return;
    /* Only now: clearing it on every call would take longer than the calls that are measured. */
    char message[512] = "";
    size_t count;
    shutbox_last_error(message, sizeof message, &count);
    fprintf(stderr, "status %d: %s\n", (int)status, message);
    exit(EXIT_FAILURE);
}

static uint64_t play(const shutbox_rules *rules, const shutbox_format *format, uint64_t index) {
    const uint64_t seed = 1;
    uint64_t checksum = 0;
    shutbox_game *game;
    const shutbox_position *position;
    check(shutbox_game_new(rules, format, &seed, index, &game));
    check(shutbox_game_position(game, &position));
    for (;;) {
        shutbox_tiles moves[SHUTBOX_MAX_MOVES];
        shutbox_roll roll;
        size_t count, move;
        int32_t phase;
        check(shutbox_position_phase(position, &phase));
        if (phase == SHUTBOX_PHASE_OVER) break;
        check(shutbox_game_roll(game, 0, &roll));
        if (roll.blocked) continue;
        check(shutbox_position_legal_moves(position, moves, SHUTBOX_MAX_MOVES, &count));
        for (move = 0; move < count; move++) checksum += moves[move];
        check(shutbox_game_shut(game, moves[0]));
    }
    shutbox_game_free(game);
    return checksum;
}

static uint64_t run(void) {
    uint64_t checksum = 0, index;
    shutbox_rules *rules;
    shutbox_format *format;
    check(shutbox_rules_new(NULL, &rules));
    check(shutbox_format_new_rounds(50, 2, false, &format));
    for (index = 0; index < 1000; index++) checksum += play(rules, format, index);
    shutbox_format_free(format);
    shutbox_rules_free(rules);
    return checksum;
}

static double now(void) {
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return (double)moment.tv_sec + (double)moment.tv_nsec * 1e-9;
}

int main(void) {
    const double started = now();
    uint64_t answer;
    int runs = 0;
    do {
        answer = run();
        runs++;
    } while (now() - started < 0.3);
    printf("%.0f %.9f\n", (double)answer, (now() - started) / runs);
    return EXIT_SUCCESS;
}

// What the C tests share. A check prints only when it fails, so any other output is the library's.
#ifndef CHECK_H
#define CHECK_H

#include <shutthebox.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == SHUTBOX_OK)
#define LENGTH(array) (sizeof(array) / sizeof *(array))

static inline void check(bool holds, const char *source, const char *file, int line) {
    char message[1024] = "";
    size_t count;
    if (holds) return;
    shutbox_last_error(message, sizeof message, &count);
    fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, source, message);
    _Exit(1);
}

static inline bool last_error_has(const char *words) {
    char message[1024];
    size_t count;
    OK(shutbox_last_error(message, sizeof message, &count));
    return strstr(message, words) != NULL;
}

static inline bool near(double found, double expected) {
    return found - expected < 1e-9 && expected - found < 1e-9;
}

static inline int32_t value_of(int32_t named, const char *name) {
    int32_t value;
    OK(shutbox_value_of(named, name, &value));
    return value;
}

// From a list such as "[5,0]".
static inline shutbox_status set_handicap(shutbox_format_options *options, const char *list) {
    int32_t totals[2 * SHUTBOX_MAX_PLAYERS];
    size_t seats = 0;
    for (char *end; *list != ']' && list[1] != ']'; list = end) {
        CHECK(seats < LENGTH(totals));
        totals[seats++] = (int32_t)strtol(list + 1, &end, 10);
    }
    return shutbox_format_options_set_handicap(options, totals, seats);
}

// Makes `format` with one option changed, to a number, a handicap, "true", "false" or "null".
static inline shutbox_status with_option(const shutbox_format *format, const char *name, const char *value,
                                         shutbox_format **changed) {
    shutbox_format_options *options;
    int32_t option;
    const int64_t number = strcmp(value, "true") == 0 ? 1 : strtoll(value, NULL, 10);
    OK(shutbox_format_options_from_format(format, &options));
    shutbox_status status = shutbox_value_of(SHUTBOX_NAMED_FORMAT_OPTION, name, &option);
    if (!status && *value == '[') status = set_handicap(options, value);
    else if (!status) status = shutbox_format_options_set(options, option, number);
    if (!status) status = shutbox_format_from_options(options, changed);
    shutbox_format_options_free(options);
    return status;
}

static inline shutbox_strategy *bot_strategy(const char *level, const shutbox_rules *rules,
                                             const shutbox_format *format) {
    shutbox_bot *bot;
    shutbox_strategy *strategy;
    OK(shutbox_bot_new(value_of(SHUTBOX_NAMED_LEVEL, level), rules, format, NULL, NULL, &bot));
    OK(shutbox_strategy_from_bot(bot, &strategy));
    shutbox_bot_free(bot);
    return strategy;
}

// Writes the share of each of the seats.
static inline shutbox_status evaluate_shares(const shutbox_strategy *const *seats, size_t players,
                                             const shutbox_rules *rules, const shutbox_format *format, double *shares) {
    shutbox_match_evaluation *evaluation;
    size_t count;
    const shutbox_status status = shutbox_evaluate_match(seats, players, rules, format, NULL, &evaluation);
    if (status != SHUTBOX_OK) return status;
    OK(shutbox_match_evaluation_shares(evaluation, shares, players, &count));
    CHECK(count == players);
    shutbox_match_evaluation_free(evaluation);
    return SHUTBOX_OK;
}

// The caller frees the text.
static inline char *save_of(const shutbox_game *game) {
    size_t count;
    CHECK(shutbox_game_to_json(game, NULL, 0, &count) == SHUTBOX_BUFFER_TOO_SMALL);
    char *save = malloc(count);
    OK(shutbox_game_to_json(game, save, count, &count));
    return save;
}

static inline bool has_save(const shutbox_game *game, const char *expected) {
    // Not `save_of`, whose asking for the size would replace the last error.
    char save[4096];
    size_t count;
    OK(shutbox_game_to_json(game, save, sizeof save, &count));
    return strcmp(save, expected) == 0;
}

// A `shutbox_choose` that takes the first legal action.
static inline int32_t choose_first(void *user, const shutbox_position *position, shutbox_action *action) {
    shutbox_action actions[SHUTBOX_MAX_MOVES];
    size_t count;
    (void)user;
    OK(shutbox_position_actions(position, actions, LENGTH(actions), &count));
    *action = actions[0];
    return 0;
}

// A `shutbox_weigh` that plays at random.
static inline int32_t weigh_evenly(void *user, const shutbox_position *position, const shutbox_action *actions,
                                   size_t count, double *probabilities) {
    (void)user, (void)position, (void)actions;
    for (size_t at = 0; at < count; at++) probabilities[at] = 1.0 / (double)count;
    return 0;
}

// A `shutbox_payoff` of 1 for all but a shut box.
static inline double pay_unless_shut(void *user, shutbox_tiles open) {
    (void)user;
    return open != 0;
}

#endif

// The arguments and checks of the program that tests/python/c_conventions.py writes from shutthebox.h.
#ifndef CONVENTIONS_H
#define CONVENTIONS_H

#include "check.h"

enum { ROOM = 1024, POISON = 0xA5, NO_STATUS = -77 };

// Made once, since no call changes them.
static shutbox_rules *rules, *own_rules;
static shutbox_format *format, *with_handicap;
static shutbox_solver *solver;
static shutbox_match_solver *match_solver;
static shutbox_advisor *advisor;
static shutbox_explanation *explanation;
static shutbox_bot *bot, *expert;
static shutbox_strategy *strategy, *callback;
static shutbox_evaluation *evaluation;
static shutbox_match_evaluation *match_evaluation;
static shutbox_simulation *later_simulation;
static shutbox_match_simulation *later_matches;
static shutbox_review *review;
static shutbox_game *ended_game;
static const shutbox_position *ended_position;
static const shutbox_strategy *strategies[2], *strategies_with_null[2];
static char *game_json, records_json[1024], position_json[1024], simulation_json[2048], matches_json[2048];

// Made anew for each call. `game` has rolled 1 + 2, `new_game` has not yet, and `moved_game` has answered.
static shutbox_game *game, *new_game, *moved_game;
static const shutbox_position *position, *new_position;
static shutbox_rules_options *rules_options;
static shutbox_format_options *format_options;
static shutbox_position_options *position_options;
static shutbox_evaluation_options *evaluation_options;
static shutbox_records *records;
static shutbox_simulation *simulation;
static shutbox_match_simulation *match_simulation;
static shutbox_work *work;

static const uint64_t seed = 7, scores[] = {0, 0};
static const int32_t numbers[] = {1, 2}, totals[] = {5, 0};
static const shutbox_answer answers[] = {{{2, {1, 2, 0, 0}}, 3, 0}, {{2, {2, 1, 0, 0}}, 0, SHUTBOX_TILE(6)}};
static const shutbox_tile_points points[] = {{5, 10}, {6, 20}};
static const bool finished[] = {false, false}, knocked_out[] = {false, false};
static const shutbox_tiles boxes[] = {SHUTBOX_TILES_UP_TO(6), SHUTBOX_TILES_UP_TO(6)};
static const shutbox_faces faces = {2, {1, 2, 0, 0}}, no_faces = {0, {0, 0, 0, 0}};
static const shutbox_throw three = {3, {0, {0, 0, 0, 0}}};
static const shutbox_action action = {SHUTBOX_ACTION_SHUT, 0, SHUTBOX_TILE(3)}, bad_action = {2, 2, SHUTBOX_TILE(3)};
static const shutbox_action actions[] = {{SHUTBOX_ACTION_ROLL, 1, 0}, {SHUTBOX_ACTION_ROLL, 2, 0}};
static const shutbox_outcome outcome = {{2, {1, 2, 0, 0}}, 3, 2, 2.0 / 36};
static const shutbox_record record = {true, SHUTBOX_FORMAT_SOLO, SHUTBOX_TILE(3), 3};
static const shutbox_roll roll = {{2, {1, 2, 0, 0}}, 3, false};
static const shutbox_choice choices[] = {{{SHUTBOX_ACTION_ROLL, 1, 0}, true, 1, 0},
                                         {{SHUTBOX_ACTION_ROLL, 2, 0}, false, 3, 2}};

// Every output goes to `out`, which has room for ROOM of the largest item, and every length to `count`.
static const size_t out_bytes = ROOM * sizeof(shutbox_review_step);
static void *out;
static size_t count, needed;

static int32_t go_on(void *user, double done) {
    (void)user, (void)done;
    return 0;
}

static void free_arguments(void) {
    shutbox_game_free(game);
    shutbox_game_free(new_game);
    shutbox_game_free(moved_game);
    shutbox_rules_options_free(rules_options);
    shutbox_format_options_free(format_options);
    shutbox_position_options_free(position_options);
    shutbox_evaluation_options_free(evaluation_options);
    shutbox_records_free(records);
    shutbox_simulation_free(simulation);
    shutbox_match_simulation_free(match_simulation);
    shutbox_work_free(work);
}

static void renew_arguments(void) {
    shutbox_roll rolled;
    bool improved;
    free_arguments();
    OK(shutbox_game_new(rules, format, &seed, 0, &new_game));
    OK(shutbox_game_meta_set(new_game, "name", "caf\xC3\xA9"));
    OK(shutbox_game_clone(new_game, &game));
    OK(shutbox_game_roll_faces(game, faces, &rolled));
    OK(shutbox_game_clone(game, &moved_game));
    OK(shutbox_game_shut(moved_game, SHUTBOX_TILE(3)));
    OK(shutbox_game_position(game, &position));
    OK(shutbox_game_position(new_game, &new_position));
    OK(shutbox_rules_options_new(SHUTBOX_PRESET_CLASSIC, &rules_options));
    OK(shutbox_format_options_new(SHUTBOX_FORMAT_ROUNDS, &format_options));
    OK(shutbox_position_options_new(rules, format, &position_options));
    OK(shutbox_evaluation_options_new(&evaluation_options));
    OK(shutbox_evaluation_options_set_reach(evaluation_options, true));
    OK(shutbox_records_new(&records));
    OK(shutbox_records_add(records, ended_game, 0, &improved));
    OK(shutbox_work_new(&work));
    OK(shutbox_work_set_threads(work, 1));
    OK(shutbox_simulate_from(strategy, new_position, &seed, 0, 3, true, work, &simulation));
    OK(shutbox_simulate_match_from(strategies, 2, new_position, &seed, 0, 1, true, work, &match_simulation));
    // A known last error, so that a call which sets none is caught.
    CHECK(shutbox_status_name(NO_STATUS, NULL, 0, &count) == SHUTBOX_INVALID_ARGUMENT);
    memset(out, POISON, out_bytes);
    count = SIZE_MAX;
}

static void set_up(void) {
    out = malloc(out_bytes);
    OK(shutbox_rules_from_json("{\"tiles\": 6}", &rules));
    OK(shutbox_format_new_rounds(2, 2, false, &format));
    OK(shutbox_rules_from_json("{\"answers\": {\"1+2\": [4]}, \"points\": {\"9\": 20}}", &own_rules));
    OK(shutbox_format_from_json("{\"kind\": \"rounds\", \"handicap\": [5, 0]}", &with_handicap));
    OK(shutbox_solver_new(rules, SHUTBOX_OBJECTIVE_SCORE, NULL, &solver));
    OK(shutbox_match_solver_new(rules, format, NULL, &match_solver));
    OK(shutbox_bot_new(SHUTBOX_LEVEL_EASY, rules, format, NULL, NULL, &bot));
    OK(shutbox_bot_new(SHUTBOX_LEVEL_EXPERT, rules, format, NULL, NULL, &expert));
    OK(shutbox_advisor_new(rules, format, NULL, &advisor));
    OK(shutbox_strategy_from_bot(bot, &strategy));
    strategies[0] = strategies[1] = strategies_with_null[0] = strategy;
    OK(shutbox_game_new(rules, format, &seed, 0, &ended_game));
    OK(shutbox_play(ended_game, strategies, 2));
    OK(shutbox_game_position(ended_game, &ended_position));
    OK(shutbox_review_new(ended_game, solver, &review));
    renew_arguments();
    OK(shutbox_evaluate(strategy, rules, evaluation_options, NULL, &evaluation));
    OK(shutbox_advisor_explain(advisor, position, &explanation));
    game_json = save_of(game);
    OK(shutbox_records_to_json(records, records_json, sizeof records_json, &count));
    OK(shutbox_position_to_json(position, position_json, sizeof position_json, &count));
    OK(shutbox_strategy_new(choose_first, NULL, SHUTBOX_SIGHT_OWN_BOX, &callback));
    OK(shutbox_evaluate_match(strategies, 2, rules, format, NULL, &match_evaluation));
    OK(shutbox_simulation_to_json(simulation, simulation_json, sizeof simulation_json, &count));
    OK(shutbox_match_simulation_to_json(match_simulation, matches_json, sizeof matches_json, &count));
    OK(shutbox_simulate(strategy, rules, &seed, 3, 3, work, &later_simulation));
    OK(shutbox_simulate_match(strategies, 2, rules, format, &seed, 1, 1, work, &later_matches));
}

static void tear_down(void) {
    free_arguments();
    shutbox_simulation_free(later_simulation);
    shutbox_match_simulation_free(later_matches);
    shutbox_match_evaluation_free(match_evaluation);
    shutbox_strategy_free(callback);
    shutbox_review_free(review);
    shutbox_game_free(ended_game);
    shutbox_evaluation_free(evaluation);
    shutbox_strategy_free(strategy);
    shutbox_bot_free(bot);
    shutbox_bot_free(expert);
    shutbox_explanation_free(explanation);
    shutbox_advisor_free(advisor);
    shutbox_match_solver_free(match_solver);
    shutbox_solver_free(solver);
    shutbox_format_free(format);
    shutbox_format_free(with_handicap);
    shutbox_rules_free(own_rules);
    shutbox_rules_free(rules);
    free(game_json);
    free(out);
}

static bool untouched_from(size_t byte) {
    const unsigned char *rest = (unsigned char *)out + byte;
    return rest[0] == POISON && memcmp(rest, rest + 1, out_bytes - byte - 1) == 0;
}

static void check_call(shutbox_status status, shutbox_status expected, const char *call) {
    const bool sets_error = expected != SHUTBOX_OK && !strstr(call, "shutbox_last_error");
    check(status == expected, call, "the status", status);
    check(last_error_has("status -77") != sets_error, call, "the last error", status);
    if (expected == SHUTBOX_OK) return;
    check(untouched_from(0), call, "the output", status);
    check(count == (expected == SHUTBOX_BUFFER_TOO_SMALL ? needed : SIZE_MAX), call, "the count", status);
    check(has_save(game, game_json), call, "the game", status);
}

#define EXPECT(expected, call) (renew_arguments(), check_call(call, expected, #call))

static void check_name(shutbox_status status, const char *expected) {
    check(status == SHUTBOX_OK && strcmp(out, expected) == 0, expected, "the name", status);
}

#endif

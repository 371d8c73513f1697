// shutthebox: the dice game Shut the Box, with matches, bots and exact solvers. For C99 or later, and C++.
// Generated from the Rust source by `make header`; do not edit.
//
// Every function keeps these conventions.
//
// Statuses   All but `_free` return a `shutbox_status`, which is `SHUTBOX_OK` or says why the call was refused. A
//            refused call changes no handle and writes no output, except the `count` of a buffer that is too short.
//            `shutbox_last_error` gives the message of the calling thread's last refused call, and its `_reason` and
//            `_details` give the cause as data; success leaves them as they are. The library prints nothing, and no
//            panic leaves it. Only running out of memory ends the process.
// Handles    They are opaque. What a call writes to a `T **` is yours, to be freed once with the `_free` of its type;
//            what it writes to a `const T **` is lent. A handle copies what it is made from, so the order of freeing
//            does not matter.
// Buffers    Lists and text go into (items, capacity, count), measured in items. `*count` becomes the number needed,
//            and the items are written only if all of them fit; if not, the status is `SHUTBOX_BUFFER_TOO_SMALL`. So a
//            NULL buffer with capacity 0 asks for the size, and succeeds only if that is 0.
// Text       It is UTF-8 and ends with a NUL, which `capacity` and `*count` include.
// JSON       It is text, in the forms of docs/data.md. Each value and whole result has a `_to_json`.
// NULL       Every pointer is checked, and NULL is `SHUTBOX_NULL_POINTER`. It is allowed only for a `format`, `work` or
//            `seed` that is an option of the call (NULL is the default), `user`, a buffer or list of length 0, the
//            argument of `_free`, and where a function says so. Other pointers must be valid, and no output may overlap
//            another argument.
// Enums      They travel as `int32_t`, and a number that is not one of the constants is `SHUTBOX_INVALID_ARGUMENT`.
// Structs    They never change under one soname. A release adds functions instead, and constants at the end of an enum.
// Callbacks  They run on the thread that made the call, and their answers are checked. They must return: no exception
//            or `longjmp` may leave one. They may call the library, but not change or free a handle that is in use.
// Threads    Any thread may use or free any handle. Each type says whether threads may share one.

#ifndef SHUTTHEBOX_H
#define SHUTTHEBOX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of this header. `shutbox_version` gives that of the library.
#define SHUTBOX_VERSION "0.2.0"
#define SHUTBOX_VERSION_MAJOR 0
#define SHUTBOX_VERSION_MINOR 2
#define SHUTBOX_VERSION_PATCH 0

// The `shutbox_tiles` that hold tile `n` alone, for `n` from 1 to 24. Join sets with `|`.
#define SHUTBOX_TILE(n) (UINT32_C(1) << (n))

// The `shutbox_tiles` that hold tiles 1 to `n`.
#define SHUTBOX_TILES_UP_TO(n) ((UINT32_C(2) << (n)) - 2)

// Whether `tiles` hold tile `n`.
#define SHUTBOX_HAS_TILE(tiles, n) (((tiles) & SHUTBOX_TILE(n)) != 0)

// The most seats in a game.
#define SHUTBOX_MAX_PLAYERS 8

// The value of an option that takes an enum, where it is left out.
#define SHUTBOX_NO_NAME -1

// The most moves that answer one roll, and so the most actions and choices in any position.
#define SHUTBOX_MAX_MOVES 256

// What happened in an event.
typedef enum {
    SHUTBOX_EVENT_ROLL = 0,
    SHUTBOX_EVENT_SHUT = 1,
    SHUTBOX_EVENT_TURN_END = 2,
} shutbox_event_kind;

// Well-known rules; docs/rules.md describes them.
typedef enum {
    SHUTBOX_PRESET_CLASSIC = 0,
    SHUTBOX_PRESET_FULL_HOUSE = 1,
    SHUTBOX_PRESET_DIGITS = 2,
    SHUTBOX_PRESET_TILE_COUNT = 3,
    SHUTBOX_PRESET_TWO_TILES = 4,
    SHUTBOX_PRESET_JACKPOT = 5,
    SHUTBOX_PRESET_THREE_DOWN = 6,
    SHUTBOX_PRESET_ODDS = 7,
    SHUTBOX_PRESET_EVENS = 8,
    SHUTBOX_PRESET_UNLUCKY_SEVEN = 9,
    SHUTBOX_PRESET_TWENTY = 10,
    SHUTBOX_PRESET_THREE_HUNDRED = 11,
    SHUTBOX_PRESET_TEN = 12,
    SHUTBOX_PRESET_TWO_TO_GO = 13,
    SHUTBOX_PRESET_THREE_TO_GO = 14,
    SHUTBOX_PRESET_DOUBLE_SHUTTER = 15,
    SHUTBOX_PRESET_ANY_FACES = 16,
    SHUTBOX_PRESET_ARITHMETIC = 17,
} shutbox_preset;

// The values of the option `scoring`, which describes them.
typedef enum {
    SHUTBOX_SCORING_SUM = 0,
    SHUTBOX_SCORING_COUNT = 1,
    SHUTBOX_SCORING_DIGITS = 2,
} shutbox_scoring;

// The values of the option `one_die`, which describes them.
typedef enum {
    SHUTBOX_ONE_DIE_NEVER = 0,
    SHUTBOX_ONE_DIE_HIGH_SHUT = 1,
    SHUTBOX_ONE_DIE_LOW_TOTAL = 2,
} shutbox_one_die;

// The values of the option `moves`, which describes them.
typedef enum {
    SHUTBOX_MOVES_SUM = 0,
    SHUTBOX_MOVES_FACE_OR_SUM = 1,
    SHUTBOX_MOVES_FACES_OR_TOTAL = 2,
} shutbox_move_rule;

// A format without its options.
typedef enum {
    SHUTBOX_FORMAT_SOLO = 0,
    SHUTBOX_FORMAT_ROUNDS = 1,
    SHUTBOX_FORMAT_DUEL = 2,
} shutbox_format_kind;

// What has to happen next.
typedef enum {
    SHUTBOX_PHASE_ROLL = 0,
    SHUTBOX_PHASE_SHUT = 1,
    SHUTBOX_PHASE_OVER = 2,
} shutbox_phase;

// How well a bot plays; docs/matches.md describes the levels.
typedef enum {
    SHUTBOX_LEVEL_EASY = 0,
    SHUTBOX_LEVEL_GREEDY = 1,
    SHUTBOX_LEVEL_MEDIUM = 2,
    SHUTBOX_LEVEL_HARD = 3,
    SHUTBOX_LEVEL_PERFECT = 4,
    SHUTBOX_LEVEL_EXPERT = 5,
} shutbox_level;

// Each option, with the form of its value and, in brackets, its default.
typedef enum {
    // Tiles 1 to this number start open, in each row [9].
    // Read back, it is how many tiles a row has.
    SHUTBOX_RULE_TILE_COUNT = 0,
    // Exactly these `shutbox_tiles` start open.
    SHUTBOX_RULE_TILES = 1,
    // What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236).
    // A `shutbox_scoring` [sum].
    SHUTBOX_RULE_SCORING = 2,
    // When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
    // not (`low_total`).
    // A `shutbox_one_die` [high_shut].
    SHUTBOX_RULE_ONE_DIE = 3,
    // Whether one die, where allowed, is the only choice.
    // 1 or 0 [0].
    SHUTBOX_RULE_ONE_DIE_FORCED = 4,
    // How many dice there are, from 1 to 4.
    // A number [2].
    SHUTBOX_RULE_DICE = 5,
    // How many sides a die has: 2 or more, with dice times sides at most 24.
    // A number [6].
    SHUTBOX_RULE_SIDES = 6,
    // Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
    // (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
    // A `shutbox_move_rule` [sum].
    SHUTBOX_RULE_MOVES = 7,
    // The most tiles in one move, if there is a limit.
    // A number, or 0 for none [none].
    SHUTBOX_RULE_MAX_TILES = 8,
    // The totals that block whatever is open.
    // A set: bit n for number n [0].
    SHUTBOX_RULE_LOSING_TOTALS = 9,
    // Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open.
    // A set: bit n for number n [0].
    SHUTBOX_RULE_ONE_DIE_AFTER = 10,
    // A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n.
    // A `shutbox_back_row`, or `SHUTBOX_NO_NAME` [none].
    SHUTBOX_RULE_BACK_ROW = 11,
    // With a back row: how many times an open front tile counts in the score, from 1 to 9.
    // A number [1].
    SHUTBOX_RULE_FRONT_WEIGHT = 12,
    // Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides.
    // A number, or 0 for none [none].
    SHUTBOX_RULE_ONE_DIE_LIMIT = 13,
    // The first move of a turn must include this tile. A first roll with no such move blocks.
    // A number, or 0 for none [none].
    SHUTBOX_RULE_FIRST_TILE = 14,
    // With one row: for each of some rolls, given by its faces, what answers it. An entry is a number, for any open
    // tiles that add up to it, or a list, for exactly those tiles. Any other roll keeps the answers of `moves`.
    // A table, for `_set_answers`. As a number, it is how many entries there are [none].
    SHUTBOX_RULE_ANSWERS = 15,
    // Under `sum` scoring: for each of some tiles, what it costs in place of its number, from 1 to 10,000.
    // A table, for `_set_points`. As a number, it is how many entries there are [none].
    SHUTBOX_RULE_POINTS = 16,
} shutbox_rule;

// Each option, with the form of its value and, in brackets, its default.
typedef enum {
    // How many turns each player has, from 1 to 50. Left out, it is 5, or with a limit as many as it takes.
    // A number, or 0 for none [5].
    SHUTBOX_FORMAT_OPTION_COUNT = 0,
    // How many seats there are, up to 8.
    // A number [2].
    SHUTBOX_FORMAT_OPTION_PLAYERS = 1,
    // Whether whoever shuts the box wins alone and at once.
    // 1 or 0 [1].
    SHUTBOX_FORMAT_OPTION_SHUT_WINS = 2,
    // The game ends after the first round that leaves any total at or above this.
    // A number, or 0 for none [none].
    SHUTBOX_FORMAT_OPTION_LIMIT = 3,
    // Whether seats at or above the limit drop out instead, until fewer than two are left.
    // 1 or 0 [0].
    SHUTBOX_FORMAT_OPTION_KNOCKOUT = 4,
    // Whether each round starts one seat later than the one before.
    // 1 or 0 [0].
    SHUTBOX_FORMAT_OPTION_ROTATE = 5,
    // Each seat's total at the start, from 0 up and below any limit.
    // A table, for `_set_handicap`. As a number, it is how many entries there are [none].
    SHUTBOX_FORMAT_OPTION_HANDICAP = 6,
} shutbox_format_option;

// The values of the option `back_row`, which describes them.
typedef enum {
    SHUTBOX_BACK_ROW_SAME = 0,
    SHUTBOX_BACK_ROW_REVERSED = 1,
} shutbox_back_row;

// How bad a choice is; docs/advice.md gives the bounds.
typedef enum {
    SHUTBOX_SEVERITY_BEST = 0,
    SHUTBOX_SEVERITY_SLIGHT = 1,
    SHUTBOX_SEVERITY_MISTAKE = 2,
    SHUTBOX_SEVERITY_BLUNDER = 3,
} shutbox_severity;

// The enums whose values have names.
typedef enum {
    SHUTBOX_NAMED_PRESET = 0,
    SHUTBOX_NAMED_SCORING = 1,
    SHUTBOX_NAMED_ONE_DIE = 2,
    SHUTBOX_NAMED_MOVE_RULE = 3,
    SHUTBOX_NAMED_FORMAT_KIND = 4,
    SHUTBOX_NAMED_PHASE = 5,
    SHUTBOX_NAMED_LEVEL = 6,
    SHUTBOX_NAMED_RULE = 7,
    SHUTBOX_NAMED_FORMAT_OPTION = 8,
    SHUTBOX_NAMED_BACK_ROW = 9,
    SHUTBOX_NAMED_SEVERITY = 10,
} shutbox_named;

// What a turn is played for: the lowest expected score, or the highest chance to shut the box.
typedef enum {
    SHUTBOX_OBJECTIVE_SCORE = 0,
    SHUTBOX_OBJECTIVE_SHUT = 1,
    // That of a solver from `shutbox_solver_new_target`.
    SHUTBOX_OBJECTIVE_TARGET = 2,
    // That of a solver from `shutbox_solver_new_payoff`.
    SHUTBOX_OBJECTIVE_PAYOFF = 3,
} shutbox_objective;

// The statuses that every language has. docs/data.md says what each means.
typedef enum {
    SHUTBOX_INVALID_RULES = 1,
    SHUTBOX_INVALID_FORMAT = 2,
    SHUTBOX_INVALID_TILES = 3,
    SHUTBOX_INVALID_ROLL = 4,
    SHUTBOX_ILLEGAL_MOVE = 5,
    SHUTBOX_WRONG_PHASE = 6,
    SHUTBOX_INVALID_POSITION = 7,
    SHUTBOX_INVALID_ARGUMENT = 8,
    SHUTBOX_INVALID_SAVE = 9,
    SHUTBOX_NEWER_VERSION = 10,
    SHUTBOX_TOO_LARGE = 11,
    SHUTBOX_CANCELLED = 12,
    SHUTBOX_STRATEGY_FAILED = 13,
} shutbox_error_code;

// How much of a position a callback depends on. The less, the cheaper exact analysis is: the mover's tiles and roll;
// also the round, the lead and a box still in play; or anything.
typedef enum {
    SHUTBOX_SIGHT_OWN_BOX = 0,
    SHUTBOX_SIGHT_STANDING = 1,
    SHUTBOX_SIGHT_EVERYTHING = 2,
} shutbox_sight;

// What an action does.
typedef enum {
    SHUTBOX_ACTION_ROLL = 0,
    SHUTBOX_ACTION_SHUT = 1,
} shutbox_action_kind;

// Shares, hints and explanations for any rules and format, and a judge for reviews. Immutable: threads may share it,
// and a clone shares its tables.
typedef struct shutbox_advisor shutbox_advisor;

// A computer player. Immutable: threads may share it, and a clone shares its tables.
typedef struct shutbox_bot shutbox_bot;

// How a strategy does in one turn, without sampling. Immutable: threads may share it, and a clone shares its lists.
typedef struct shutbox_evaluation shutbox_evaluation;

// The options of `shutbox_evaluate`. Of an objective, a target and a payoff, the last one set counts. Threads may
// read it together; one that changes it must be alone.
typedef struct shutbox_evaluation_options shutbox_evaluation_options;

// The choices of a hint, each with why it is good or bad. Immutable: threads may share it.
typedef struct shutbox_explanation shutbox_explanation;

// How turns make up a game. Immutable: threads may share it.
//
// Where a call plays or solves in a format, NULL means solo; where it needs a match, NULL means the default rounds.
typedef struct shutbox_format shutbox_format;

// A format in the making. One thread at a time.
typedef struct shutbox_format_options shutbox_format_options;

// A position, its dice and its history. Threads may read it together; one that changes it must be alone.
typedef struct shutbox_game shutbox_game;

// How a match ends, without sampling. Immutable: threads may share it.
typedef struct shutbox_match_evaluation shutbox_match_evaluation;

// The results of many matches. Threads may read it together; one that changes it must be alone.
typedef struct shutbox_match_simulation shutbox_match_simulation;

// Each seat's exact share at any point of a match: its chance to win, a win among k counting 1/k. Immutable: threads
// may share it, if they may call its opponent, and a clone shares its tables.
typedef struct shutbox_match_solver shutbox_match_solver;

// All that matters for the rest of a game, without seed or history. Immutable: threads may share it.
typedef struct shutbox_position shutbox_position;

// A position in the making. What is not set is as at the start. One thread at a time.
typedef struct shutbox_position_options shutbox_position_options;

// One player's best turn for each set of rules and kind of format. Threads may read it together; one that changes it
// must be alone.
typedef struct shutbox_records shutbox_records;

// A game split into luck, which is positive when it helps, and losses, which are never negative. Immutable: threads
// may share it.
typedef struct shutbox_review shutbox_review;

// The rules of one turn. Immutable: threads may share them.
typedef struct shutbox_rules shutbox_rules;

// Rules in the making. One thread at a time.
typedef struct shutbox_rules_options shutbox_rules_options;

// The scores of many solo games. Threads may read it together; one that changes it must be alone.
typedef struct shutbox_simulation shutbox_simulation;

// Exact best play for one turn, from every box. Immutable: threads may share it, and a clone shares its table.
typedef struct shutbox_solver shutbox_solver;

// A way to play. Immutable: threads may share it, if they may call its callback.
typedef struct shutbox_strategy shutbox_strategy;

// How to run a long call; no setting changes a result. Where a function takes one, NULL means every core and no
// progress. Threads may read it together; one that changes it must be alone.
typedef struct shutbox_work shutbox_work;

// `SHUTBOX_OK`, or why a call was refused. The numbers never change.
typedef int32_t shutbox_status;

// A set of tiles: bit n is set if tile n is in it. `SHUTBOX_TILE(3) | SHUTBOX_TILE(5)` is 3 and 5.
typedef uint32_t shutbox_tiles;

// A decision.
typedef struct {
    // A `shutbox_action_kind`.
    int32_t kind;
    // How many dice to roll.
    int32_t dice;
    // Which tiles to shut.
    shutbox_tiles tiles;
} shutbox_action;

// A legal action and what it is worth.
typedef struct {
    shutbox_action action;
    // Whether it is the best choice or ties with it.
    bool best;
    // The value afterwards, with best play from there on.
    double value;
    // How much worse that is than the best choice: never negative, and 0 for a tie.
    double loss;
} shutbox_choice;

// An action and how likely a strategy is to take it.
typedef struct {
    shutbox_action action;
    double probability;
} shutbox_action_probability;

// What the dice show. With `count` 0 there is no roll.
typedef struct {
    // How many dice were rolled.
    uint8_t count;
    // Their faces; the rest are 0.
    uint8_t faces[4];
} shutbox_faces;

// A roll in a game.
typedef struct {
    shutbox_faces faces;
    uint8_t total;
    // Whether the roll has no answer, and so ended the turn.
    bool blocked;
} shutbox_roll;

// Rolls that the rules cannot tell apart: all with one total, or where faces matter all with the same faces.
typedef struct {
    // The first of these rolls, which stands for all of them.
    shutbox_faces faces;
    uint8_t total;
    // How many of the equally likely rolls they are.
    uint32_t ways;
    double probability;
} shutbox_outcome;

// The best finished turn under one set of rules in one kind of format.
typedef struct {
    // Whether there is one. If not, the rest is 0.
    bool found;
    // A `shutbox_format_kind`.
    int32_t format;
    // The tiles that it left open.
    shutbox_tiles open;
    uint64_t score;
} shutbox_record;

// A score and how likely it is.
typedef struct {
    uint64_t score;
    double probability;
} shutbox_score_probability;

// A decision that a strategy gets wrong. It adds `probability * loss` to the regret.
typedef struct {
    // Where. It is lent by the evaluation.
    const shutbox_position *position;
    shutbox_action action;
    shutbox_action best;
    double loss;
    // The chance that a turn gets here and does this.
    double probability;
} shutbox_mistake;

// The payoff of ending a turn with `open` tiles. It must be finite.
typedef double (*shutbox_payoff)(void *user, shutbox_tiles open);

// A `shutbox_choice`, and what follows from it if the mover plays the rest of its turn as advised.
typedef struct {
    shutbox_action action;
    bool best;
    double value;
    double loss;
    // How bad that loss is: a `shutbox_severity`.
    int32_t severity;
    // The chance that the mover's next roll has no answer.
    double block_probability;
    // The chance that this turn shuts the box.
    double shut_probability;
    // The mean score of this turn.
    double expected_score;
    // Why the first choice is better than this one or, for the first, than the next. The wording may change. It is
    // lent by the explanation.
    const char *sentence;
} shutbox_advice;

// One entry of a game's history. Fields that its kind does not have are 0.
typedef struct {
    // A `shutbox_event_kind`.
    int32_t kind;
    int32_t player;
    int32_t round;
    // That player's open tiles afterwards.
    shutbox_tiles open;
    // The tiles that were shut.
    shutbox_tiles tiles;
    shutbox_roll roll;
    // Whether the caller gave the faces, in place of the seed.
    bool supplied;
    // The score of the turn that ended.
    uint64_t score;
} shutbox_event;

// Simulated games of one seed: `games` of them, from index `start`.
typedef struct {
    uint64_t seed;
    uint64_t start;
    uint64_t games;
} shutbox_part;

// One roll or move of a review.
typedef struct {
    // The position before it. It is lent by the review.
    const shutbox_position *position;
    int32_t player;
    int32_t round;
    // Whether more than one action was legal.
    bool had_choice;
    // What the dice showed, if it was a roll.
    shutbox_faces faces;
    shutbox_action action;
    shutbox_action best;
    double loss;
    // How much better than the average the roll was for the player; 0 for a move.
    double luck;
    // Afterwards: the value of the player's turn, or in equity and shares that of seat 0.
    double value;
    // How bad the loss is: a `shutbox_severity`.
    int32_t severity;
} shutbox_review_step;

// One seat's totals. In score, result = start - luck + loss. In equity, result = start + luck - loss, less the other
// seat's luck and plus its loss. In shares, the rest is what the rivals' rolls and moves gave or took.
typedef struct {
    double start;
    double luck;
    double loss;
    double result;
} shutbox_player_review;

// A tile, and the one that stands behind it.
typedef struct {
    int32_t front;
    // 0 if there is no back row.
    int32_t back;
} shutbox_column;

// A roll that a question is about: the faces or, where their `count` is 0, the bare total.
typedef struct {
    // Read only if there are no faces.
    int32_t total;
    shutbox_faces faces;
} shutbox_throw;

// A score and how many games had it.
typedef struct {
    uint64_t score;
    uint64_t games;
} shutbox_score_count;

// The best choice with one box, before the roll or after one.
typedef struct {
    shutbox_tiles open;
    // The total, with the faces if they matter. It is all 0 in the row for the choice of dice.
    shutbox_throw roll;
    // Whether the roll has no answer. The action then shuts no tile, and the value is NaN.
    bool blocked;
    shutbox_action action;
    // The value after the action.
    double value;
} shutbox_table_row;

// Writes the action to take in `position`, which lives for this call only, and returns 0; all else is a failure.
typedef int32_t (*shutbox_choose)(void *user, const shutbox_position *position, shutbox_action *action);

// As `shutbox_choose`, but writes a probability for each of the `count` legal `actions`. They start at 0.
typedef int32_t (*shutbox_weigh)(void *user,
                                 const shutbox_position *position,
                                 const shutbox_action *actions,
                                 size_t count,
                                 double *probabilities);

// One way to answer a roll: a `total` or `tiles`, with the other 0. A roll that always blocks has one with both 0.
typedef struct {
    // In any order.
    shutbox_faces roll;
    // Any open tiles that add up to this.
    int64_t total;
    // Exactly these tiles.
    shutbox_tiles tiles;
} shutbox_answer;

// What an open tile costs in place of its number.
typedef struct {
    int32_t tile;
    int32_t points;
} shutbox_tile_points;

// Is told the fraction done, up to 1, on the thread that made the call. It returns 0 to go on; all else cancels.
typedef int32_t (*shutbox_progress)(void *user, double done);

// The call succeeded.
#define SHUTBOX_OK 0

// A pointer that is needed is NULL.
#define SHUTBOX_NULL_POINTER 100

// A buffer is too short. The size needed has been written, and nothing else.
#define SHUTBOX_BUFFER_TOO_SMALL 101

// A bug in the library, or a failure of the system.
#define SHUTBOX_INTERNAL_ERROR 102

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a copy, to be freed on its own.
shutbox_status shutbox_advisor_clone(const shutbox_advisor *original, shutbox_advisor **copy);

// Frees the advisor. NULL is fine.
void shutbox_advisor_free(shutbox_advisor *advisor);

// Makes an advisor for games by `rules` in `format`. As for a game, a NULL `format` is solo.
shutbox_status shutbox_advisor_new(const shutbox_rules *rules,
                                   const shutbox_format *format,
                                   const shutbox_work *work,
                                   shutbox_advisor **advisor);

// Whether its values are those of perfect play, as they are where the match is cheap to solve. If not, they hold if
// the mover plays this turn as advised, and all later play is the hard bot's.
shutbox_status shutbox_advisor_exact(const shutbox_advisor *advisor, bool *exact);

// Whether an advisor for this game would be exact. It costs nothing to ask.
shutbox_status shutbox_advisor_is_exact_for(const shutbox_rules *rules, const shutbox_format *format, bool *exact);

// Lists the share of each seat in `position` or, if that is NULL, at the start. A single player has none, and is
// refused.
shutbox_status shutbox_advisor_shares(const shutbox_advisor *advisor,
                                      const shutbox_position *position,
                                      double *shares,
                                      size_t capacity,
                                      size_t *count);

// Ranks the decision that `position` is at: by the mover's share or, for a single player, by the expected score. Of
// choices that tie, the one with the better expected score comes first. None once the game is over.
shutbox_status shutbox_advisor_hint(const shutbox_advisor *advisor,
                                    const shutbox_position *position,
                                    shutbox_choice *choices,
                                    size_t capacity,
                                    size_t *count);

// As `shutbox_advisor_hint`, by an advisor that the library makes for this game. It keeps the last one, so a program
// that moves between rules or formats is faster with an advisor of its own for each.
shutbox_status shutbox_position_hint(const shutbox_position *position,
                                     shutbox_choice *choices,
                                     size_t capacity,
                                     size_t *count);

// Makes a copy of the rules that it was made for.
shutbox_status shutbox_advisor_rules(const shutbox_advisor *advisor, shutbox_rules **rules);

// Makes a copy of the format that it was made for.
shutbox_status shutbox_advisor_format(const shutbox_advisor *advisor, shutbox_format **format);

// Makes a strategy that plays the first choice of each hint of `advisor`.
shutbox_status shutbox_strategy_from_advisor(const shutbox_advisor *advisor, shutbox_strategy **strategy);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_bot_clone(const shutbox_bot *original, shutbox_bot **copy);

// Frees the bot. NULL is fine.
void shutbox_bot_free(shutbox_bot *bot);

// Makes a bot of a `shutbox_level`. It solves its rules, or refuses them, here and not at its first move. Only the
// perfect bot and the expert are bound to `format`. It draws from the seed of the game that it plays, mixed with
// `seed` if that is not NULL.
shutbox_status shutbox_bot_new(int32_t level,
                               const shutbox_rules *rules,
                               const shutbox_format *format,
                               const uint64_t *seed,
                               const shutbox_work *work,
                               shutbox_bot **bot);

// Makes a copy of an expert with a `skill` from 0, where it plays as the easy bot, to 1, its best. In between it errs
// at random, and the more a choice loses, the less often. Any other bot is refused.
shutbox_status shutbox_bot_with_skill(const shutbox_bot *bot, double skill, shutbox_bot **copy);

// The skill of an expert, or -1 for any other bot.
shutbox_status shutbox_bot_skill(const shutbox_bot *bot, double *skill);

// The action that the bot takes now.
shutbox_status shutbox_bot_choose(const shutbox_bot *bot, const shutbox_game *game, shutbox_action *action);

// Chooses one action and applies it.
shutbox_status shutbox_bot_play(const shutbox_bot *bot, shutbox_game *game, shutbox_action *action);

// Lists each action that the bot may take in `position`, with its probability.
shutbox_status shutbox_bot_policy(const shutbox_bot *bot,
                                  const shutbox_position *position,
                                  shutbox_action_probability *policy,
                                  size_t capacity,
                                  size_t *count);

// Its `shutbox_level`.
shutbox_status shutbox_bot_level(const shutbox_bot *bot, int32_t *level);

// Makes a copy of the rules that it was made for.
shutbox_status shutbox_bot_rules(const shutbox_bot *bot, shutbox_rules **rules);

// Makes a copy of the format that it was made for.
shutbox_status shutbox_bot_format(const shutbox_bot *bot, shutbox_format **format);

// Whether it has a seed of its own.
shutbox_status shutbox_bot_has_seed(const shutbox_bot *bot, bool *seeded);

// That seed, or 0 if it has none.
shutbox_status shutbox_bot_seed(const shutbox_bot *bot, uint64_t *own_seed);

// Reads an action from JSON. Whether it is legal is for the game to say.
shutbox_status shutbox_action_from_json(const char *json, shutbox_action *action);

// Writes the action as JSON, such as {"kind":"shut","tiles":[3,5]}.
shutbox_status shutbox_action_to_json(shutbox_action action, char *json, size_t capacity, size_t *count);

// Writes actions as a JSON array.
shutbox_status shutbox_actions_to_json(const shutbox_action *actions,
                                       size_t length,
                                       char *json,
                                       size_t capacity,
                                       size_t *count);

// Writes the choice as JSON.
shutbox_status shutbox_choice_to_json(shutbox_choice choice, char *json, size_t capacity, size_t *count);

// Writes choices as a JSON array.
shutbox_status shutbox_choices_to_json(const shutbox_choice *choices,
                                       size_t length,
                                       char *json,
                                       size_t capacity,
                                       size_t *count);

// Writes the roll as JSON.
shutbox_status shutbox_roll_to_json(shutbox_roll roll, char *json, size_t capacity, size_t *count);

// Writes the outcome as JSON.
shutbox_status shutbox_outcome_to_json(shutbox_outcome outcome, char *json, size_t capacity, size_t *count);

// Writes a record that was found, with the `rules` that it was played by, as JSON.
shutbox_status shutbox_record_to_json(shutbox_record record,
                                      const shutbox_rules *rules,
                                      char *json,
                                      size_t capacity,
                                      size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_evaluation_clone(const shutbox_evaluation *original, shutbox_evaluation **copy);

// Frees the evaluation. NULL is fine.
void shutbox_evaluation_free(shutbox_evaluation *evaluation);

// Follows `strategy` through every way that a solo turn can go. NULL `options` are the default ones.
shutbox_status shutbox_evaluate(const shutbox_strategy *strategy,
                                const shutbox_rules *rules,
                                const shutbox_evaluation_options *options,
                                const shutbox_work *work,
                                shutbox_evaluation **evaluation);

// The mean score.
shutbox_status shutbox_evaluation_expected_score(const shutbox_evaluation *evaluation, double *score);

// The chance to shut the box.
shutbox_status shutbox_evaluation_shut_probability(const shutbox_evaluation *evaluation, double *probability);

// The mean number of rolls in a turn. A roll that blocks counts.
shutbox_status shutbox_evaluation_expected_rolls(const shutbox_evaluation *evaluation, double *rolls);

// The `shutbox_objective` that the value, the regret and the mistakes are measured by.
shutbox_status shutbox_evaluation_objective(const shutbox_evaluation *evaluation, int32_t *objective);

// What the strategy can expect by that objective.
shutbox_status shutbox_evaluation_value(const shutbox_evaluation *evaluation, double *value);

// How much worse the value is than with best play.
shutbox_status shutbox_evaluation_regret(const shutbox_evaluation *evaluation, double *regret);

// Lists each score that can occur, rising.
shutbox_status shutbox_evaluation_distribution(const shutbox_evaluation *evaluation,
                                               shutbox_score_probability *scores,
                                               size_t capacity,
                                               size_t *count);

// Lists the chance that a turn gets to each box, in the order of `shutbox_rules_index`; none unless it was asked for.
shutbox_status shutbox_evaluation_reach(const shutbox_evaluation *evaluation,
                                        double *chances,
                                        size_t capacity,
                                        size_t *count);

// Lists the decisions that add most to the regret, the worst first: ten at most, unless the options said otherwise.
shutbox_status shutbox_evaluation_mistakes(const shutbox_evaluation *evaluation,
                                           shutbox_mistake *mistakes,
                                           size_t capacity,
                                           size_t *count);

// Writes the evaluation as JSON.
shutbox_status shutbox_evaluation_to_json(const shutbox_evaluation *evaluation,
                                          char *json,
                                          size_t capacity,
                                          size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_evaluation_options_clone(const shutbox_evaluation_options *original,
                                                shutbox_evaluation_options **copy);

// Frees the evaluation options. NULL is fine.
void shutbox_evaluation_options_free(shutbox_evaluation_options *options);

// Makes the default options: ten mistakes and no reach. A solver is judged by its own objective, and all else
// by score.
shutbox_status shutbox_evaluation_options_new(shutbox_evaluation_options **options);

// Judges by `SHUTBOX_OBJECTIVE_SCORE` or `SHUTBOX_OBJECTIVE_SHUT`.
shutbox_status shutbox_evaluation_options_set_objective(shutbox_evaluation_options *options, int32_t objective);

// Judges by the chance of a score of `target` or less.
shutbox_status shutbox_evaluation_options_set_target(shutbox_evaluation_options *options, uint64_t target);

// Judges by the expected `payoff`, which each evaluation calls once for each box. `user` must outlive the options.
shutbox_status shutbox_evaluation_options_set_payoff(shutbox_evaluation_options *options,
                                                     shutbox_payoff payoff,
                                                     void *user);

// Follows the rest of the mover's turn from `position`, which may be in any format but must have the rules of the
// evaluation.
shutbox_status shutbox_evaluation_options_set_position(shutbox_evaluation_options *options,
                                                       const shutbox_position *position);

// Lists at most this many mistakes.
shutbox_status shutbox_evaluation_options_set_mistakes(shutbox_evaluation_options *options, size_t mistakes);

// Gives the chance to reach each box, or not.
shutbox_status shutbox_evaluation_options_set_reach(shutbox_evaluation_options *options, bool reach);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_explanation_clone(const shutbox_explanation *original, shutbox_explanation **copy);

// Frees the explanation. NULL is fine.
void shutbox_explanation_free(shutbox_explanation *explanation);

// Explains the hint of `advisor` for `position`.
shutbox_status shutbox_advisor_explain(const shutbox_advisor *advisor,
                                       const shutbox_position *position,
                                       shutbox_explanation **explanation);

// Lists the choices, the best first.
shutbox_status shutbox_explanation_choices(const shutbox_explanation *explanation,
                                           shutbox_advice *choices,
                                           size_t capacity,
                                           size_t *count);

// Writes the choices as a JSON array.
shutbox_status shutbox_explanation_to_json(const shutbox_explanation *explanation,
                                           char *json,
                                           size_t capacity,
                                           size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_format_clone(const shutbox_format *original, shutbox_format **copy);

// Frees the format. NULL is fine.
void shutbox_format_free(shutbox_format *format);

// Makes the format of a `shutbox_format_kind`. Rounds are five, for two players, and shutting the box wins.
shutbox_status shutbox_format_new(int32_t kind, shutbox_format **format);

// Makes up to 50 `rounds` for up to 8 `players`. With `shut_wins`, whoever shuts the box wins alone and at once.
shutbox_status shutbox_format_new_rounds(int32_t rounds, int32_t players, bool shut_wins, shutbox_format **format);

// Makes a duel of 2 to 8 `players`.
shutbox_status shutbox_format_new_duel(int32_t players, shutbox_format **format);

// Reads a format from JSON, as a save has it.
shutbox_status shutbox_format_from_json(const char *json, shutbox_format **format);

// Writes the format as JSON. Equal formats give equal text.
shutbox_status shutbox_format_to_json(const shutbox_format *format, char *json, size_t capacity, size_t *count);

// Reads one `shutbox_format_option`. One that this kind of format does not have has a fixed value.
shutbox_status shutbox_format_get(const shutbox_format *format, int32_t option, int64_t *value);

// Its `shutbox_format_kind`.
shutbox_status shutbox_format_get_kind(const shutbox_format *format, int32_t *kind);

// Writes the format in words. Only equal formats give equal text.
shutbox_status shutbox_format_describe(const shutbox_format *format, char *text, size_t capacity, size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_format_options_clone(const shutbox_format_options *original, shutbox_format_options **copy);

// Frees the format options. NULL is fine.
void shutbox_format_options_free(shutbox_format_options *options);

// Starts from the format of a `shutbox_format_kind`. Rounds have every option, and a duel has its players.
shutbox_status shutbox_format_options_new(int32_t kind, shutbox_format_options **options);

// Starts from the options that `format` was given. So if it had no count, a limit that is set here lifts the default.
shutbox_status shutbox_format_options_from_format(const shutbox_format *format, shutbox_format_options **options);

// Changes one `shutbox_format_option`. A flag is checked here; all else when the format is made.
shutbox_status shutbox_format_options_set(shutbox_format_options *options, int32_t option, int64_t value);

// Makes the format that `options` describe.
shutbox_status shutbox_format_from_options(const shutbox_format_options *options, shutbox_format **format);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_game_clone(const shutbox_game *original, shutbox_game **copy);

// Frees the game. NULL is fine.
void shutbox_game_free(shutbox_game *game);

// Starts game `index` of `*seed`; use index 0 unless you replay a game of a simulation. A NULL `seed` draws one.
shutbox_status shutbox_game_new(const shutbox_rules *rules,
                                const shutbox_format *format,
                                const uint64_t *seed,
                                uint64_t index,
                                shutbox_game **game);

// As `shutbox_game_new`, from any position. The game's save holds its start.
shutbox_status shutbox_game_from_position(const shutbox_position *position,
                                          const uint64_t *seed,
                                          uint64_t index,
                                          shutbox_game **game);

// Makes a copy whose dice to come are those of `seed`.
shutbox_status shutbox_game_reseeded(const shutbox_game *game, uint64_t seed, shutbox_game **copy);

// Loads a save by replaying it. The game then rolls what the original would have rolled.
shutbox_status shutbox_game_from_json(const char *json, shutbox_game **game);

// Writes the game as versioned JSON, which every later release and every language opens.
shutbox_status shutbox_game_to_json(const shutbox_game *game, char *json, size_t capacity, size_t *count);

// As `shutbox_position_render` and, in rounds, the score sheet under it. It does not show the seed.
shutbox_status shutbox_game_render(const shutbox_game *game, char *text, size_t capacity, size_t *count);

// Whether two games have the same position, dice, history and strings.
shutbox_status shutbox_game_equals(const shutbox_game *game, const shutbox_game *other, bool *equal);

// Lends the game's position, which tells whose turn it is, what is open and what is legal. It follows the game as
// that goes on, and lives as long: do not free it, and clone it to keep a moment.
shutbox_status shutbox_game_position(const shutbox_game *game, const shutbox_position **position);

// Lends the position at which the game's history starts. It lives as long as the game.
shutbox_status shutbox_game_start(const shutbox_game *game, const shutbox_position **start);

// The seed of the dice.
shutbox_status shutbox_game_seed(const shutbox_game *game, uint64_t *seed);

// Which game of the seed this is.
shutbox_status shutbox_game_index(const shutbox_game *game, uint64_t *index);

// Rolls `dice` dice or, for 0, the most that are allowed.
shutbox_status shutbox_game_roll(shutbox_game *game, int32_t dice, shutbox_roll *roll);

// Takes `faces` as the roll, from real dice or a search. It uses up one roll of the seed too.
shutbox_status shutbox_game_roll_faces(shutbox_game *game, shutbox_faces faces, shutbox_roll *roll);

// Answers the roll by shutting `tiles`.
shutbox_status shutbox_game_shut(shutbox_game *game, shutbox_tiles tiles);

// Rolls or shuts as `action` says. After a move, `roll` has no faces.
shutbox_status shutbox_game_apply(shutbox_game *game, shutbox_action action, shutbox_roll *roll);

// Whether the last move can be taken back: until anyone next rolls, unless it shut the box.
shutbox_status shutbox_game_can_undo(const shutbox_game *game, bool *can_undo);

// Takes back the tiles just shut and offers the same dice again.
shutbox_status shutbox_game_undo(shutbox_game *game);

// Lists the score of each turn that `seat` has finished since the game's start.
shutbox_status shutbox_game_sheet(const shutbox_game *game,
                                  int32_t seat,
                                  uint64_t *scores,
                                  size_t capacity,
                                  size_t *count);

// Lists all that has happened, in order.
shutbox_status shutbox_game_history(const shutbox_game *game, shutbox_event *events, size_t capacity, size_t *count);

// Writes the history as a JSON array, without its first `skip` events. So a client can be sent only what is new.
shutbox_status shutbox_game_history_to_json(const shutbox_game *game,
                                            size_t skip,
                                            char *json,
                                            size_t capacity,
                                            size_t *count);

// Sets a string that is saved with the game and that the library never reads. A NULL `value` removes it.
shutbox_status shutbox_game_meta_set(shutbox_game *game, const char *key, const char *value);

// Writes the string under `key`. If there is none, `*count` is 0.
shutbox_status shutbox_game_meta_get(const shutbox_game *game,
                                     const char *key,
                                     char *value,
                                     size_t capacity,
                                     size_t *count);

// Writes the key at `place` in sorted order. Past the last, `*count` is 0.
shutbox_status shutbox_game_meta_key(const shutbox_game *game, size_t place, char *key, size_t capacity, size_t *count);

// Writes the message of this thread's last refused call, or "" if there was none. It leaves that message as it is,
// even if it fails itself.
shutbox_status shutbox_last_error(char *message, size_t capacity, size_t *count);

// As `shutbox_last_error`, but writes the reason, such as "wrong_sum", or "" if there is none. Every error that a
// player can cause has one; docs/data.md lists them.
shutbox_status shutbox_last_error_reason(char *reason, size_t capacity, size_t *count);

// As `shutbox_last_error`, but writes the details of the reason as a JSON object, which is "{}" if there are none.
shutbox_status shutbox_last_error_details(char *json, size_t capacity, size_t *count);

// Writes an error as JSON, from its status and what the three functions above wrote. A status that only C has gets the
// code "invalid_argument".
shutbox_status shutbox_error_to_json(shutbox_status status,
                                     const char *message,
                                     const char *reason,
                                     const char *details,
                                     char *json,
                                     size_t capacity,
                                     size_t *count);

// Writes the name of a status, such as "illegal_move": the error code of the other languages.
shutbox_status shutbox_status_name(shutbox_status status, char *name, size_t capacity, size_t *count);

// Writes the version of the library that is linked, which may be newer than `SHUTBOX_VERSION`.
shutbox_status shutbox_version(char *version, size_t capacity, size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_match_evaluation_clone(const shutbox_match_evaluation *original,
                                              shutbox_match_evaluation **copy);

// Frees the evaluation. NULL is fine.
void shutbox_match_evaluation_free(shutbox_match_evaluation *evaluation);

// Follows the strategies, one for each seat, through every way that a match can go.
shutbox_status shutbox_evaluate_match(const shutbox_strategy *const *strategies,
                                      size_t seats,
                                      const shutbox_rules *rules,
                                      const shutbox_format *format,
                                      const shutbox_work *work,
                                      shutbox_match_evaluation **evaluation);

// As `shutbox_evaluate_match`, for the rest of a match from any position.
shutbox_status shutbox_evaluate_match_from(const shutbox_strategy *const *strategies,
                                           size_t seats,
                                           const shutbox_position *position,
                                           const shutbox_work *work,
                                           shutbox_match_evaluation **evaluation);

// Lists each seat's chance to win, a win among k counting 1/k. They add up to 1, and the first is the equity.
shutbox_status shutbox_match_evaluation_shares(const shutbox_match_evaluation *evaluation,
                                               double *shares,
                                               size_t capacity,
                                               size_t *count);

// The chance that seat 0 wins alone.
shutbox_status shutbox_match_evaluation_win(const shutbox_match_evaluation *evaluation, double *probability);

// The chance that seat 0 shares the win.
shutbox_status shutbox_match_evaluation_draw(const shutbox_match_evaluation *evaluation, double *probability);

// The chance that seat 0 loses.
shutbox_status shutbox_match_evaluation_loss(const shutbox_match_evaluation *evaluation, double *probability);

// Writes the evaluation as JSON.
shutbox_status shutbox_match_evaluation_to_json(const shutbox_match_evaluation *evaluation,
                                                char *json,
                                                size_t capacity,
                                                size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_match_simulation_clone(const shutbox_match_simulation *original,
                                              shutbox_match_simulation **copy);

// Frees the simulation. NULL is fine.
void shutbox_match_simulation_free(shutbox_match_simulation *simulation);

// As `shutbox_simulate`, for matches with one strategy for each seat.
shutbox_status shutbox_simulate_match(const shutbox_strategy *const *strategies,
                                      size_t seats,
                                      const shutbox_rules *rules,
                                      const shutbox_format *format,
                                      const uint64_t *seed,
                                      uint64_t start,
                                      uint64_t games,
                                      const shutbox_work *work,
                                      shutbox_match_simulation **simulation);

// As `shutbox_simulate_match`, for the rest of a match from any position. Each match has the dice that
// `shutbox_game_from_position` gives its seed and index. With `keep`, the result has the scores and winners of each
// match, at 9 bytes a seat, for up to 100 million games times seats.
shutbox_status shutbox_simulate_match_from(const shutbox_strategy *const *strategies,
                                           size_t seats,
                                           const shutbox_position *position,
                                           const uint64_t *seed,
                                           uint64_t start,
                                           uint64_t games,
                                           bool keep,
                                           const shutbox_work *work,
                                           shutbox_match_simulation **simulation);

// Adds the matches of `other`, unless its rules, format, position or strategies differ or a match is in both.
// If both kept their matches, those of `other` come last; else the sum keeps none.
shutbox_status shutbox_match_simulation_add(shutbox_match_simulation *simulation,
                                            const shutbox_match_simulation *other);

// Makes a copy of the format of the matches.
shutbox_status shutbox_match_simulation_format(const shutbox_match_simulation *simulation, shutbox_format **format);

// Makes a copy of the rules that were played by.
shutbox_status shutbox_match_simulation_rules(const shutbox_match_simulation *simulation, shutbox_rules **rules);

// Lends the position from which the games were played, or writes NULL if that is the start of a game.
shutbox_status shutbox_match_simulation_position(const shutbox_match_simulation *simulation,
                                                 const shutbox_position **position);

// Lists which games were played, by rising seed and start. A single run has one part, with its given or drawn seed.
shutbox_status shutbox_match_simulation_parts(const shutbox_match_simulation *simulation,
                                              shutbox_part *parts,
                                              size_t capacity,
                                              size_t *count);

// Writes the name of the strategy in `seat`.
shutbox_status shutbox_match_simulation_strategy(const shutbox_match_simulation *simulation,
                                                 int32_t seat,
                                                 char *name,
                                                 size_t capacity,
                                                 size_t *count);

// How many matches were played.
shutbox_status shutbox_match_simulation_games(const shutbox_match_simulation *simulation, uint64_t *games);

// Lists for each seat how many it won alone.
shutbox_status shutbox_match_simulation_wins(const shutbox_match_simulation *simulation,
                                             uint64_t *wins,
                                             size_t capacity,
                                             size_t *count);

// Lists for each seat how many wins it shared.
shutbox_status shutbox_match_simulation_draws(const shutbox_match_simulation *simulation,
                                              uint64_t *draws,
                                              size_t capacity,
                                              size_t *count);

// Lists how many wins `seat` shared among two players, among three, and so on.
shutbox_status shutbox_match_simulation_ties(const shutbox_match_simulation *simulation,
                                             int32_t seat,
                                             uint64_t *ties,
                                             size_t capacity,
                                             size_t *count);

// Lists each seat's part of all wins, a win among k counting 1/k. They add up to 1.
shutbox_status shutbox_match_simulation_shares(const shutbox_match_simulation *simulation,
                                               double *shares,
                                               size_t capacity,
                                               size_t *count);

// The share of seat 0.
shutbox_status shutbox_match_simulation_equity(const shutbox_match_simulation *simulation, double *equity);

// The standard error of that equity; NaN for a single match.
shutbox_status shutbox_match_simulation_standard_error(const shutbox_match_simulation *simulation, double *error);

// Lists the standard error of each seat's share; NaN for a single match.
shutbox_status shutbox_match_simulation_standard_errors(const shutbox_match_simulation *simulation,
                                                        double *errors,
                                                        size_t capacity,
                                                        size_t *count);

// Lists the final totals if they were kept, and else none. That of a seat in match m is at `m * seats + seat`.
shutbox_status shutbox_match_simulation_scores(const shutbox_match_simulation *simulation,
                                               uint64_t *scores,
                                               size_t capacity,
                                               size_t *count);

// Lists in the order of the scores whether the seat won, or shares the win.
shutbox_status shutbox_match_simulation_winners(const shutbox_match_simulation *simulation,
                                                bool *winners,
                                                size_t capacity,
                                                size_t *count);

// Writes the simulation as JSON.
shutbox_status shutbox_match_simulation_to_json(const shutbox_match_simulation *simulation,
                                                char *json,
                                                size_t capacity,
                                                size_t *count);

// Reads a simulation from JSON, such as one that another process ran.
shutbox_status shutbox_match_simulation_from_json(const char *json, shutbox_match_simulation **simulation);

// Whether two simulations have the same games, strategies and results.
shutbox_status shutbox_match_simulation_equals(const shutbox_match_simulation *simulation,
                                               const shutbox_match_simulation *other,
                                               bool *equal);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_match_solver_clone(const shutbox_match_solver *original, shutbox_match_solver **copy);

// Frees the match solver. NULL is fine.
void shutbox_match_solver_free(shutbox_match_solver *solver);

// Whether this game can be solved. It costs nothing to ask.
shutbox_status shutbox_match_solver_supports(const shutbox_rules *rules, const shutbox_format *format, bool *supported);

// Solves for perfect play in every seat. A game beyond the limits is refused at once.
shutbox_status shutbox_match_solver_new(const shutbox_rules *rules,
                                        const shutbox_format *format,
                                        const shutbox_work *work,
                                        shutbox_match_solver **solver);

// Solves for the best reply, from `seat`, to `opponent`. The solver keeps a copy of it, and may ask it again later.
shutbox_status shutbox_match_solver_new_best_reply(const shutbox_rules *rules,
                                                   const shutbox_format *format,
                                                   const shutbox_strategy *opponent,
                                                   int32_t seat,
                                                   const shutbox_work *work,
                                                   shutbox_match_solver **solver);

// The share of the seat that replies to an opponent, or else of seat 0: in `position` or, if that is NULL,
// at the start.
shutbox_status shutbox_match_solver_value(const shutbox_match_solver *solver,
                                          const shutbox_position *position,
                                          double *share);

// Lists the share of each seat in `position` or, if that is NULL, at the start. They add up to 1.
shutbox_status shutbox_match_solver_shares(const shutbox_match_solver *solver,
                                           const shutbox_position *position,
                                           double *shares,
                                           size_t capacity,
                                           size_t *count);

// Ranks the decision that `position` is at, by the mover's share. None once the game is over.
shutbox_status shutbox_match_solver_hint(const shutbox_match_solver *solver,
                                         const shutbox_position *position,
                                         shutbox_choice *choices,
                                         size_t capacity,
                                         size_t *count);

// Makes a copy of the rules that it was made for.
shutbox_status shutbox_match_solver_rules(const shutbox_match_solver *solver, shutbox_rules **rules);

// Makes a copy of the format that it was made for.
shutbox_status shutbox_match_solver_format(const shutbox_match_solver *solver, shutbox_format **format);

// The seat that replies to an opponent, or -1 if all play perfectly.
shutbox_status shutbox_match_solver_seat(const shutbox_match_solver *solver, int32_t *seat);

// Makes a strategy that plays the first of the best choices of `solver`.
shutbox_status shutbox_strategy_from_match_solver(const shutbox_match_solver *solver, shutbox_strategy **strategy);

// How many values the enum `named`, a `shutbox_named`, has in this release. They count from 0.
shutbox_status shutbox_count_of(int32_t named, int32_t *values);

// Writes the name that a value of the enum `named`, a `shutbox_named`, has in saves and in the other languages.
shutbox_status shutbox_name_of(int32_t named, int32_t value, char *name, size_t capacity, size_t *count);

// Finds the value of the enum `named`, a `shutbox_named`, by its name: in any letter case, with - or _.
shutbox_status shutbox_value_of(int32_t named, const char *name, int32_t *value);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_position_clone(const shutbox_position *original, shutbox_position **copy);

// Frees the position. NULL is fine.
void shutbox_position_free(shutbox_position *position);

// Makes a position, checked for consistency. With NULL `options` it is the start of a classic solo game.
shutbox_status shutbox_position_new(const shutbox_position_options *options, shutbox_position **position);

// Reads a position from JSON, checked for consistency.
shutbox_status shutbox_position_from_json(const char *json, shutbox_position **position);

// Writes the position as JSON. It holds no seed, so it may be sent to the players.
shutbox_status shutbox_position_to_json(const shutbox_position *position, char *json, size_t capacity, size_t *count);

// Makes a copy of the rules in play.
shutbox_status shutbox_position_rules(const shutbox_position *position, shutbox_rules **rules);

// Makes a copy of the format in play.
shutbox_status shutbox_position_format(const shutbox_position *position, shutbox_format **format);

// Its `shutbox_phase`.
shutbox_status shutbox_position_phase(const shutbox_position *position, int32_t *phase);

// The seat to move, counted from 0. Once the game is over, the seat that moved last.
shutbox_status shutbox_position_player(const shutbox_position *position, int32_t *player);

// The round, counted from 1.
shutbox_status shutbox_position_round(const shutbox_position *position, int32_t *round);

// The mover's open tiles.
shutbox_status shutbox_position_open(const shutbox_position *position, shutbox_tiles *open);

// The roll that waits for an answer, if there is one.
shutbox_status shutbox_position_faces(const shutbox_position *position, shutbox_faces *faces);

// Lists each seat's open tiles. In rounds, a waiting seat has the full box.
shutbox_status shutbox_position_boxes(const shutbox_position *position,
                                      shutbox_tiles *boxes,
                                      size_t capacity,
                                      size_t *count);

// Lists each seat's total over its finished turns.
shutbox_status shutbox_position_scores(const shutbox_position *position,
                                       uint64_t *scores,
                                       size_t capacity,
                                       size_t *count);

// Lists for each seat whether it has played its last turn. A limit counts only once the round has ended.
shutbox_status shutbox_position_finished(const shutbox_position *position,
                                         bool *finished,
                                         size_t capacity,
                                         size_t *count);

// Lists for each seat whether it has dropped out of a knockout before this round.
shutbox_status shutbox_position_knocked_out(const shutbox_position *position,
                                            bool *knocked_out,
                                            size_t capacity,
                                            size_t *count);

// Lists the seats that won or share the win: none before the end, and none with a single player.
shutbox_status shutbox_position_winners(const shutbox_position *position,
                                        int32_t *winners,
                                        size_t capacity,
                                        size_t *count);

// Lists the numbers of dice that may be rolled now, fewer first.
shutbox_status shutbox_position_dice_options(const shutbox_position *position,
                                             int32_t *dice,
                                             size_t capacity,
                                             size_t *count);

// Lists the ways to answer the roll, in canonical order.
shutbox_status shutbox_position_legal_moves(const shutbox_position *position,
                                            shutbox_tiles *moves,
                                            size_t capacity,
                                            size_t *count);

// Lists every legal action, in canonical order.
shutbox_status shutbox_position_actions(const shutbox_position *position,
                                        shutbox_action *actions,
                                        size_t capacity,
                                        size_t *count);

// Refuses an action that is not legal in the position, as a game there would, and takes no step.
shutbox_status shutbox_position_check(const shutbox_position *position, shutbox_action action);

// Makes the position after the mover rolls `faces`. A roll without an answer ends the turn.
shutbox_status shutbox_position_roll(const shutbox_position *position, shutbox_faces faces, shutbox_position **next);

// Makes the position after the mover shuts `tiles`.
shutbox_status shutbox_position_shut(const shutbox_position *position, shutbox_tiles tiles, shutbox_position **next);

// Makes the position after `action`. A roll needs the `faces` that its dice show; with a move, their `count` is 0.
shutbox_status shutbox_position_apply(const shutbox_position *position,
                                      shutbox_action action,
                                      shutbox_faces faces,
                                      shutbox_position **next);

// Whether two positions play on alike. Rolls that the rules cannot tell apart, such as 2+6 and 6+2, count as the same.
shutbox_status shutbox_position_equals(const shutbox_position *position, const shutbox_position *other, bool *equal);

// A hash, the same for equal positions. It holds for this build of the library only.
shutbox_status shutbox_position_hash(const shutbox_position *position, uint64_t *hash);

// Writes the position in words.
shutbox_status shutbox_position_describe(const shutbox_position *position, char *words, size_t capacity, size_t *count);

// Writes the round and the totals, the boxes in play, and what comes next, as lines for people. The layout may change.
shutbox_status shutbox_position_render(const shutbox_position *position, char *text, size_t capacity, size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_position_options_clone(const shutbox_position_options *original,
                                              shutbox_position_options **copy);

// Frees the position options. NULL is fine.
void shutbox_position_options_free(shutbox_position_options *options);

// Starts from the start of a game.
shutbox_status shutbox_position_options_new(const shutbox_rules *rules,
                                            const shutbox_format *format,
                                            shutbox_position_options **options);

// Sets the seat to move.
shutbox_status shutbox_position_options_set_player(shutbox_position_options *options, int32_t player);

// Sets the round, counted from 1.
shutbox_status shutbox_position_options_set_round(shutbox_position_options *options, int32_t round);

// Sets the mover's open tiles.
shutbox_status shutbox_position_options_set_open(shutbox_position_options *options, shutbox_tiles open);

// Sets each seat's open tiles.
shutbox_status shutbox_position_options_set_boxes(shutbox_position_options *options,
                                                  const shutbox_tiles *boxes,
                                                  size_t seats);

// Sets each seat's total over its finished turns.
shutbox_status shutbox_position_options_set_scores(shutbox_position_options *options,
                                                   const uint64_t *scores,
                                                   size_t seats);

// Sets for each seat whether it has played its last turn, as a blocked player in a duel has.
shutbox_status shutbox_position_options_set_finished(shutbox_position_options *options,
                                                     const bool *finished,
                                                     size_t seats);

// Sets for each seat whether it has dropped out of a knockout before this round. By default, those at or above the
// limit have, unless their turn in this round has been.
shutbox_status shutbox_position_options_set_knocked_out(shutbox_position_options *options,
                                                        const bool *knocked_out,
                                                        size_t seats);

// Sets the roll that waits for an answer.
shutbox_status shutbox_position_options_set_faces(shutbox_position_options *options, shutbox_faces faces);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_records_clone(const shutbox_records *original, shutbox_records **copy);

// Frees the records. NULL is fine.
void shutbox_records_free(shutbox_records *records);

// Makes an empty set.
shutbox_status shutbox_records_new(shutbox_records **records);

// Loads records.
shutbox_status shutbox_records_from_json(const char *json, shutbox_records **records);

// Writes the records as versioned JSON. Equal sets give equal text.
shutbox_status shutbox_records_to_json(const shutbox_records *records, char *json, size_t capacity, size_t *count);

// Takes in the turns that `seat` has finished in `game`, and tells whether one is a first or lower score.
shutbox_status shutbox_records_add(shutbox_records *records, const shutbox_game *game, int32_t seat, bool *improved);

// Keeps the better of each pair of records. Merging is order-free and repeatable.
shutbox_status shutbox_records_merge(shutbox_records *records, const shutbox_records *other);

// The record for `rules` in a `shutbox_format_kind`.
shutbox_status shutbox_records_best(const shutbox_records *records,
                                    const shutbox_rules *rules,
                                    int32_t kind,
                                    shutbox_record *record);

// Lists every record, in a fixed order.
shutbox_status shutbox_records_all(const shutbox_records *records, shutbox_record *all, size_t capacity, size_t *count);

// Makes a copy of the rules of the record at `place` in that order.
shutbox_status shutbox_records_rules(const shutbox_records *records, size_t place, shutbox_rules **rules);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_review_clone(const shutbox_review *original, shutbox_review **copy);

// Frees the review. NULL is fine.
void shutbox_review_free(shutbox_review *review);

// Reviews each turn in the objective of `solver`. If that is NULL, the judge is the advisor of
// `shutbox_position_hint`, as in `shutbox_review_new_by_advisor`.
shutbox_status shutbox_review_new(const shutbox_game *game, const shutbox_solver *solver, shutbox_review **review);

// Reviews a solo game in score, a match of two in equity, and a larger one in shares.
shutbox_status shutbox_review_new_by_advisor(const shutbox_game *game,
                                             const shutbox_advisor *advisor,
                                             shutbox_review **review);

// Reviews a match in equity or, with three or more players, in shares.
shutbox_status shutbox_review_new_in_equity(const shutbox_game *game,
                                            const shutbox_match_solver *solver,
                                            shutbox_review **review);

// Writes what the review counts in: "equity", "share", or the solver's objective, such as "score".
shutbox_status shutbox_review_unit(const shutbox_review *review, char *unit, size_t capacity, size_t *count);

// Whether the values are those of best play. If not, they are the expert's, and the totals add up only roughly.
shutbox_status shutbox_review_exact(const shutbox_review *review, bool *exact);

// Lists every roll and move.
shutbox_status shutbox_review_steps(const shutbox_review *review,
                                    shutbox_review_step *steps,
                                    size_t capacity,
                                    size_t *count);

// Lists the totals of each seat.
shutbox_status shutbox_review_players(const shutbox_review *review,
                                      shutbox_player_review *players,
                                      size_t capacity,
                                      size_t *count);

// Writes the review as JSON.
shutbox_status shutbox_review_to_json(const shutbox_review *review, char *json, size_t capacity, size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_rules_clone(const shutbox_rules *original, shutbox_rules **copy);

// Frees the rules. NULL is fine.
void shutbox_rules_free(shutbox_rules *rules);

// Makes the rules of a `shutbox_preset`.
shutbox_status shutbox_rules_new_preset(int32_t preset, shutbox_rules **rules);

// Reads rules from JSON. A field that is left out has its default.
shutbox_status shutbox_rules_from_json(const char *json, shutbox_rules **rules);

// Writes the rules as JSON. It has the options as they were given.
shutbox_status shutbox_rules_to_json(const shutbox_rules *rules, char *json, size_t capacity, size_t *count);

// Whether two rules play the same. An option that only restates the default does not count.
shutbox_status shutbox_rules_equals(const shutbox_rules *rules, const shutbox_rules *other, bool *equal);

// A hash, the same for equal rules. It holds for this build of the library only.
shutbox_status shutbox_rules_hash(const shutbox_rules *rules, uint64_t *hash);

// Reads one `shutbox_rule`.
shutbox_status shutbox_rules_get(const shutbox_rules *rules, int32_t rule, int64_t *value);

// Writes the rules in sentences: a line each for the tiles, the dice, the moves and the score.
shutbox_status shutbox_rules_describe(const shutbox_rules *rules, char *text, size_t capacity, size_t *count);

// Writes a box as text, such as "[1][2] . [4]". A back row is a line above.
shutbox_status shutbox_rules_render(const shutbox_rules *rules,
                                    shutbox_tiles open,
                                    char *text,
                                    size_t capacity,
                                    size_t *count);

// As `shutbox_action_describe`, but it names a back tile by its paint, as in "shut 3+back 7".
shutbox_status shutbox_rules_describe_action(const shutbox_rules *rules,
                                             shutbox_action action,
                                             char *words,
                                             size_t capacity,
                                             size_t *count);

// The number that is painted on a tile: the tile itself, or 12 less in a back row.
shutbox_status shutbox_rules_number(const shutbox_rules *rules, int32_t tile, int32_t *number);

// Whether rolls with the same total can have different answers.
shutbox_status shutbox_rules_faces_matter(const shutbox_rules *rules, bool *matter);

// The `open` tiles that no other hides: those in front, and each back tile whose front tile is shut.
shutbox_status shutbox_rules_in_view(const shutbox_rules *rules, shutbox_tiles open, shutbox_tiles *in_view);

// Lists the columns from left to right.
shutbox_status shutbox_rules_layout(const shutbox_rules *rules,
                                    shutbox_column *columns,
                                    size_t capacity,
                                    size_t *count);

// Lists every way to answer `roll`, in canonical order. None means blocked.
shutbox_status shutbox_rules_legal_moves(const shutbox_rules *rules,
                                         shutbox_tiles open,
                                         shutbox_throw roll,
                                         shutbox_tiles *moves,
                                         size_t capacity,
                                         size_t *count);

// Lists the numbers of dice that may be rolled with `open` tiles, fewer first.
shutbox_status shutbox_rules_dice_options(const shutbox_rules *rules,
                                          shutbox_tiles open,
                                          int32_t *dice,
                                          size_t capacity,
                                          size_t *count);

// Lists every outcome of rolling `dice` dice, by rising total.
shutbox_status shutbox_rules_rolls(const shutbox_rules *rules,
                                   int32_t dice,
                                   shutbox_outcome *outcomes,
                                   size_t capacity,
                                   size_t *count);

// The score of a turn that ends with `open` tiles.
shutbox_status shutbox_rules_score(const shutbox_rules *rules, shutbox_tiles open, uint64_t *score);

// The place of a box among `shutbox_solver_values`.
shutbox_status shutbox_rules_index(const shutbox_rules *rules, shutbox_tiles open, size_t *index);

// Lists every box, each at its `shutbox_rules_index`: the shut one first, the full one last.
shutbox_status shutbox_rules_boxes(const shutbox_rules *rules, shutbox_tiles *boxes, size_t capacity, size_t *count);

// How many boxes there are: one for each set of tiles that can be open together.
shutbox_status shutbox_rules_box_count(const shutbox_rules *rules, size_t *boxes);

// The score of a turn that shuts nothing.
shutbox_status shutbox_rules_worst_score(const shutbox_rules *rules, uint64_t *score);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_rules_options_clone(const shutbox_rules_options *original, shutbox_rules_options **copy);

// Frees the rules options. NULL is fine.
void shutbox_rules_options_free(shutbox_rules_options *options);

// Starts from the rules of a `shutbox_preset`.
shutbox_status shutbox_rules_options_new(int32_t preset, shutbox_rules_options **options);

// Starts from the options that `rules` were given, also those that make no difference to them.
shutbox_status shutbox_rules_options_from_rules(const shutbox_rules *rules, shutbox_rules_options **options);

// Changes one `shutbox_rule`. An enum is checked here; a number when the rules are made.
shutbox_status shutbox_rules_options_set(shutbox_rules_options *options, int32_t rule, int64_t value);

// Changes a `shutbox_rule` that is a set, from a list of numbers. They are checked when the rules are made.
shutbox_status shutbox_rules_options_set_list(shutbox_rules_options *options,
                                              int32_t rule,
                                              const int32_t *numbers,
                                              size_t length);

// Makes rules. With NULL `options` they are the classic ones.
shutbox_status shutbox_rules_new(const shutbox_rules_options *options, shutbox_rules **rules);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_simulation_clone(const shutbox_simulation *original, shutbox_simulation **copy);

// Frees the simulation. NULL is fine.
void shutbox_simulation_free(shutbox_simulation *simulation);

// Plays `games` solo games of `seed`, from index `start`. The result does not depend on the threads.
shutbox_status shutbox_simulate(const shutbox_strategy *strategy,
                                const shutbox_rules *rules,
                                const uint64_t *seed,
                                uint64_t start,
                                uint64_t games,
                                const shutbox_work *work,
                                shutbox_simulation **simulation);

// As `shutbox_simulate`, for the rest of the mover's turn from a position in any format. With `keep`, the result
// has the score of each game, at 9 bytes a game, for up to 100 million games.
shutbox_status shutbox_simulate_from(const shutbox_strategy *strategy,
                                     const shutbox_position *position,
                                     const uint64_t *seed,
                                     uint64_t start,
                                     uint64_t games,
                                     bool keep,
                                     const shutbox_work *work,
                                     shutbox_simulation **simulation);

// Adds the games of `other`, unless its rules, position or strategy differ or a game is in both. The parts of a run
// add up to exactly the whole. If both kept their games, those of `other` come last; else the sum keeps none.
shutbox_status shutbox_simulation_add(shutbox_simulation *simulation, const shutbox_simulation *other);

// Makes a copy of the rules that were played by.
shutbox_status shutbox_simulation_rules(const shutbox_simulation *simulation, shutbox_rules **rules);

// Lends the position from which the games were played, or writes NULL if that is the start of a game.
shutbox_status shutbox_simulation_position(const shutbox_simulation *simulation, const shutbox_position **position);

// Lists which games were played, by rising seed and start. A single run has one part, with its given or drawn seed.
shutbox_status shutbox_simulation_parts(const shutbox_simulation *simulation,
                                        shutbox_part *parts,
                                        size_t capacity,
                                        size_t *count);

// Writes the name of the strategy.
shutbox_status shutbox_simulation_strategy(const shutbox_simulation *simulation,
                                           char *name,
                                           size_t capacity,
                                           size_t *count);

// How many games were played.
shutbox_status shutbox_simulation_games(const shutbox_simulation *simulation, uint64_t *games);

// The mean score.
shutbox_status shutbox_simulation_mean(const shutbox_simulation *simulation, double *mean);

// The standard error of the mean; NaN for a single game.
shutbox_status shutbox_simulation_standard_error(const shutbox_simulation *simulation, double *error);

// The share of games that shut the box.
shutbox_status shutbox_simulation_shut_rate(const shutbox_simulation *simulation, double *rate);

// Lists the score of each game if they were kept, and else none.
shutbox_status shutbox_simulation_scores(const shutbox_simulation *simulation,
                                         uint64_t *scores,
                                         size_t capacity,
                                         size_t *count);

// Lists each score that occurred, rising.
shutbox_status shutbox_simulation_histogram(const shutbox_simulation *simulation,
                                            shutbox_score_count *scores,
                                            size_t capacity,
                                            size_t *count);

// Writes the simulation as JSON.
shutbox_status shutbox_simulation_to_json(const shutbox_simulation *simulation,
                                          char *json,
                                          size_t capacity,
                                          size_t *count);

// Reads a simulation from JSON, such as one that another process ran.
shutbox_status shutbox_simulation_from_json(const char *json, shutbox_simulation **simulation);

// Whether two simulations have the same games, strategies and results.
shutbox_status shutbox_simulation_equals(const shutbox_simulation *simulation,
                                         const shutbox_simulation *other,
                                         bool *equal);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_solver_clone(const shutbox_solver *original, shutbox_solver **copy);

// Frees the solver. NULL is fine.
void shutbox_solver_free(shutbox_solver *solver);

// Solves for `SHUTBOX_OBJECTIVE_SCORE` or `SHUTBOX_OBJECTIVE_SHUT`.
shutbox_status shutbox_solver_new(const shutbox_rules *rules,
                                  int32_t objective,
                                  const shutbox_work *work,
                                  shutbox_solver **solver);

// Solves for the highest chance of a score of `target` or less.
shutbox_status shutbox_solver_new_target(const shutbox_rules *rules,
                                         uint64_t target,
                                         const shutbox_work *work,
                                         shutbox_solver **solver);

// Solves for the lowest expected `payoff`, which is called once for each box before this returns.
shutbox_status shutbox_solver_new_payoff(const shutbox_rules *rules,
                                         shutbox_payoff payoff,
                                         void *user,
                                         const shutbox_work *work,
                                         shutbox_solver **solver);

// The value of a box before the roll.
shutbox_status shutbox_solver_value(const shutbox_solver *solver, shutbox_tiles open, double *value);

// Writes that value as "numerator/denominator", for up to 16 open tiles. Each call works it out anew.
shutbox_status shutbox_solver_exact_value(const shutbox_solver *solver,
                                          shutbox_tiles open,
                                          char *fraction,
                                          size_t capacity,
                                          size_t *count);

// Lists the value of every box, in the order of `shutbox_rules_index`.
shutbox_status shutbox_solver_values(const shutbox_solver *solver, double *values, size_t capacity, size_t *count);

// Lists the whole strategy. Every box with an open tile, in the order of `shutbox_rules_index`, has one row for the
// choice of dice, and then one for each roll that its allowed dice can show. Asking for the size works out no row.
shutbox_status shutbox_solver_table(const shutbox_solver *solver,
                                    shutbox_table_row *rows,
                                    size_t capacity,
                                    size_t *count);

// Lists every answer to `roll`, best first. None means blocked.
shutbox_status shutbox_solver_rank_moves(const shutbox_solver *solver,
                                         shutbox_tiles open,
                                         shutbox_throw roll,
                                         shutbox_choice *choices,
                                         size_t capacity,
                                         size_t *count);

// Lists every allowed number of dice, best first.
shutbox_status shutbox_solver_rank_dice(const shutbox_solver *solver,
                                        shutbox_tiles open,
                                        shutbox_choice *choices,
                                        size_t capacity,
                                        size_t *count);

// Ranks the decision that `position` is at, for the mover's turn alone. None once the game is over.
shutbox_status shutbox_solver_hint(const shutbox_solver *solver,
                                   const shutbox_position *position,
                                   shutbox_choice *choices,
                                   size_t capacity,
                                   size_t *count);

// Makes a copy of the rules that it was made for.
shutbox_status shutbox_solver_rules(const shutbox_solver *solver, shutbox_rules **rules);

// Its `shutbox_objective`.
shutbox_status shutbox_solver_objective(const shutbox_solver *solver, int32_t *objective);

// The score that it plays for, or 0 if its objective is not a target.
shutbox_status shutbox_solver_target(const shutbox_solver *solver, uint64_t *target);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_strategy_clone(const shutbox_strategy *original, shutbox_strategy **copy);

// Frees the strategy. NULL is fine.
void shutbox_strategy_free(shutbox_strategy *strategy);

// Makes a strategy that asks `choose`, on the thread that uses it, and checks each answer. `user` must outlive every
// copy. `sight` is a `shutbox_sight`. The callback is not asked how many dice to roll where there is no choice. No
// answer is kept between calls. A callback that gives different answers to one question is asked at each decision in
// play and simulation, and refused in exact analysis.
shutbox_status shutbox_strategy_new(shutbox_choose choose, void *user, int32_t sight, shutbox_strategy **strategy);

// As `shutbox_strategy_new`, for a strategy that draws its action.
shutbox_status shutbox_strategy_new_mixed(shutbox_weigh weigh, void *user, int32_t sight, shutbox_strategy **strategy);

// Makes a copy of a callback's strategy that goes by `name`. Simulations add up only if their strategies have the same
// names, and until it is named each callback has a name of its own, such as "callback 3".
shutbox_status shutbox_strategy_named(const shutbox_strategy *strategy, const char *name, shutbox_strategy **copy);

// Makes a strategy that plays as `bot`.
shutbox_status shutbox_strategy_from_bot(const shutbox_bot *bot, shutbox_strategy **strategy);

// Makes a strategy that plays the first of the best choices of `solver`.
shutbox_status shutbox_strategy_from_solver(const shutbox_solver *solver, shutbox_strategy **strategy);

// Makes a snapshot of a strategy that sees its own box only: a table of its answers, which needs its callback no more.
// It refuses one that gives different answers to one question. For up to 15 tiles with two dice.
shutbox_status shutbox_strategy_tabulate(const shutbox_strategy *strategy,
                                         const shutbox_rules *rules,
                                         shutbox_strategy **table);

// The action that `strategy` takes now.
shutbox_status shutbox_strategy_choose(const shutbox_strategy *strategy,
                                       const shutbox_game *game,
                                       shutbox_action *action);

// Lists each action that `strategy` may take in `position`, with its probability.
shutbox_status shutbox_strategy_policy(const shutbox_strategy *strategy,
                                       const shutbox_position *position,
                                       shutbox_action_probability *policy,
                                       size_t capacity,
                                       size_t *count);

// Plays `game` to its end, with one strategy for each seat. If one fails, the game is as it was before the call.
shutbox_status shutbox_play(shutbox_game *game, const shutbox_strategy *const *strategies, size_t seats);

// Replaces the table of answers. A roll that has none in the list keeps those of `SHUTBOX_RULE_MOVES`. The table is
// checked when the rules are made.
shutbox_status shutbox_rules_options_set_answers(shutbox_rules_options *options,
                                                 const shutbox_answer *answers,
                                                 size_t length);

// Lists the table of answers, roll by roll.
shutbox_status shutbox_rules_answers(const shutbox_rules *rules,
                                     shutbox_answer *answers,
                                     size_t capacity,
                                     size_t *count);

// Replaces the points. A tile that is not in the list costs its number. They are checked when the rules are made.
shutbox_status shutbox_rules_options_set_points(shutbox_rules_options *options,
                                                const shutbox_tile_points *points,
                                                size_t length);

// Lists the tiles that do not cost their number.
shutbox_status shutbox_rules_points(const shutbox_rules *rules,
                                    shutbox_tile_points *points,
                                    size_t capacity,
                                    size_t *count);

// Gives each seat its total at the start. They are checked when the format is made.
shutbox_status shutbox_format_options_set_handicap(shutbox_format_options *options,
                                                   const int32_t *totals,
                                                   size_t seats);

// Lists each seat's total at the start, or none if all start from 0.
shutbox_status shutbox_format_handicap(const shutbox_format *format, int32_t *totals, size_t capacity, size_t *count);

// The set of the tiles with these numbers, given in any order. It refuses one that no box has, or that comes twice.
shutbox_status shutbox_tiles_from_list(const int32_t *numbers, size_t length, shutbox_tiles *tiles);

// The roll that shows these numbers. It refuses what no dice can show.
shutbox_status shutbox_faces_from_list(const int32_t *numbers, size_t length, shutbox_faces *faces);

// Writes the action in words, such as "shut 3+5".
shutbox_status shutbox_action_describe(shutbox_action action, char *words, size_t capacity, size_t *count);

// Writes the choice as a row of a hint, such as "shut 3+5: 4.2500, loses 0.1250".
shutbox_status shutbox_choice_describe(shutbox_choice choice, char *words, size_t capacity, size_t *count);

// Makes a copy, to be freed on its own.
shutbox_status shutbox_work_clone(const shutbox_work *original, shutbox_work **copy);

// Frees the work. NULL is fine.
void shutbox_work_free(shutbox_work *work);

// Makes the default settings.
shutbox_status shutbox_work_new(shutbox_work **work);

// Uses at most this many threads; 0 means one for each core. No thread outlives a call.
shutbox_status shutbox_work_set_threads(shutbox_work *work, size_t threads);

// Reports to `progress`, which is passed `user`. A NULL `progress` reports nothing.
shutbox_status shutbox_work_set_progress(shutbox_work *work, shutbox_progress progress, void *user);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SHUTTHEBOX_H */

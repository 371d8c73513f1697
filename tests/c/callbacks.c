// Callbacks: good ones give the known figures, and bad answers are refused and change nothing.
#include <math.h>

#include "check.h"

static shutbox_rules *rules;

// Answers every roll with the given action.
static int32_t choose_given(void *user, const shutbox_position *position, shutbox_action *action) {
    int32_t phase;
    OK(shutbox_position_phase(position, &phase));
    if (phase == SHUTBOX_PHASE_ROLL) return choose_first(NULL, position, action);
    *action = *(shutbox_action *)user;
    return 0;
}

// Writes nothing, and returns what it is told to.
static int32_t choose_nothing(void *user, const shutbox_position *position, shutbox_action *action) {
    (void)position, (void)action;
    return *(int32_t *)user;
}

static int32_t choose_hint(void *solver, const shutbox_position *position, shutbox_action *action) {
    shutbox_choice choices[SHUTBOX_MAX_MOVES];
    size_t count;
    OK(shutbox_solver_hint(solver, position, choices, LENGTH(choices), &count));
    *action = choices[0].action;
    return 0;
}

// Gives every action the given probability, or fails if there is none.
static int32_t weigh_given(void *user, const shutbox_position *position, const shutbox_action *actions, size_t count,
                           double *probabilities) {
    (void)position, (void)actions;
    if (!user) return -3;
    for (size_t at = 0; at < count; at++) probabilities[at] = *(double *)user;
    return 0;
}

static double pay_given(void *user, shutbox_tiles open) {
    (void)open;
    return *(double *)user;
}

static int32_t cancel(void *calls, double done) {
    CHECK(done >= 0 && done <= 1);
    return ++*(int *)calls;
}

static double score_and_free(shutbox_strategy *strategy) {
    shutbox_evaluation *evaluation;
    double score;
    OK(shutbox_evaluate(strategy, rules, NULL, NULL, &evaluation));
    OK(shutbox_evaluation_expected_score(evaluation, &score));
    shutbox_evaluation_free(evaluation);
    shutbox_strategy_free(strategy);
    return score;
}

// The status with which every use of the strategy is refused.
static shutbox_status refusal_and_free(shutbox_strategy *strategy) {
    const uint64_t seed = 1;
    const shutbox_strategy *seats[] = {strategy};
    shutbox_game *game;
    shutbox_evaluation *evaluation = NULL;
    shutbox_simulation *simulation = NULL;
    shutbox_strategy *table = NULL;
    OK(shutbox_game_new(rules, NULL, &seed, 0, &game));
    char *before = save_of(game);
    const shutbox_status status = shutbox_play(game, seats, 1);
    CHECK(has_save(game, before));
    CHECK(shutbox_evaluate(strategy, rules, NULL, NULL, &evaluation) == status && !evaluation);
    CHECK(shutbox_simulate(strategy, rules, &seed, 0, 10, NULL, &simulation) == status && !simulation);
    CHECK(shutbox_strategy_tabulate(strategy, rules, &table) == status && !table);
    free(before);
    shutbox_game_free(game);
    shutbox_strategy_free(strategy);
    return status;
}

static shutbox_strategy *choosing(shutbox_choose choose, void *user) {
    shutbox_strategy *strategy;
    OK(shutbox_strategy_new(choose, user, SHUTBOX_SIGHT_OWN_BOX, &strategy));
    return strategy;
}

static shutbox_strategy *weighing(shutbox_weigh weigh, void *user) {
    shutbox_strategy *strategy;
    OK(shutbox_strategy_new_mixed(weigh, user, SHUTBOX_SIGHT_OWN_BOX, &strategy));
    return strategy;
}

static void good_answers(void) {
    shutbox_solver *solver;
    double value;
    OK(shutbox_solver_new(rules, SHUTBOX_OBJECTIVE_SCORE, NULL, &solver));
    CHECK(near(score_and_free(choosing(choose_hint, solver)), 431363714383.0 / 39182082048.0));
    shutbox_solver_free(solver);
    CHECK(near(score_and_free(weighing(weigh_evenly, NULL)), score_and_free(bot_strategy("easy", rules, NULL))));
    OK(shutbox_solver_new_payoff(rules, pay_unless_shut, NULL, NULL, &solver));
    OK(shutbox_solver_value(solver, SHUTBOX_TILES_UP_TO(9), &value));
    CHECK(near(value, 1 - 956177159.0 / 9795520512.0));
    shutbox_solver_free(solver);
}

static void bad_actions(void) {
    struct {
        shutbox_action action;
        shutbox_status status;
    } cases[] = {
        {{2, 0, 0}, SHUTBOX_INVALID_ARGUMENT},
        {{SHUTBOX_ACTION_ROLL, -1, 0}, SHUTBOX_INVALID_ROLL},
        {{SHUTBOX_ACTION_ROLL, 2, 0}, SHUTBOX_WRONG_PHASE},
        {{SHUTBOX_ACTION_SHUT, 0, UINT32_MAX}, SHUTBOX_INVALID_TILES},
        {{SHUTBOX_ACTION_SHUT, 0, SHUTBOX_TILES_UP_TO(9)}, SHUTBOX_ILLEGAL_MOVE},
    };
    int32_t success = 0, failure = 7;
    for (size_t at = 0; at < LENGTH(cases); at++) {
        CHECK(refusal_and_free(choosing(choose_given, &cases[at].action)) == cases[at].status);
    }
    CHECK(refusal_and_free(choosing(choose_nothing, &success)) == SHUTBOX_INVALID_ARGUMENT);
    CHECK(refusal_and_free(choosing(choose_nothing, &failure)) == SHUTBOX_STRATEGY_FAILED);
    CHECK(last_error_has("returned 7"));
}

static void bad_numbers(void) {
    double probabilities[] = {NAN, INFINITY, -1, 0, 2}, payoffs[] = {NAN, INFINITY, -INFINITY};
    for (size_t at = 0; at < LENGTH(probabilities); at++) {
        CHECK(refusal_and_free(weighing(weigh_given, &probabilities[at])) == SHUTBOX_STRATEGY_FAILED);
    }
    CHECK(refusal_and_free(weighing(weigh_given, NULL)) == SHUTBOX_STRATEGY_FAILED);
    for (size_t at = 0; at < LENGTH(payoffs); at++) {
        shutbox_solver *solver = NULL;
        CHECK(shutbox_solver_new_payoff(rules, pay_given, &payoffs[at], NULL, &solver) == SHUTBOX_INVALID_ARGUMENT);
        CHECK(!solver);
    }
}

static double value_by(const shutbox_evaluation_options *options, const shutbox_rules *played) {
    shutbox_strategy *strategy = choosing(choose_first, NULL);
    shutbox_evaluation *evaluation;
    double value;
    OK(shutbox_evaluate(strategy, played, options, NULL, &evaluation));
    OK(shutbox_evaluation_value(evaluation, &value));
    shutbox_evaluation_free(evaluation);
    shutbox_strategy_free(strategy);
    return value;
}

static void each_evaluation_asks_its_payoff_anew(void) {
    shutbox_evaluation_options *options;
    shutbox_rules *odds;
    double payoff = 2;
    OK(shutbox_rules_new_preset(SHUTBOX_PRESET_ODDS, &odds));
    OK(shutbox_evaluation_options_new(&options));
    OK(shutbox_evaluation_options_set_payoff(options, pay_given, &payoff));
    CHECK(near(value_by(options, rules), 2));
    payoff = 3;
    CHECK(near(value_by(options, rules), 3) && near(value_by(options, odds), 3));
    // The last objective counts, and no turn scores more than 45.
    OK(shutbox_evaluation_options_set_target(options, 45));
    CHECK(near(value_by(options, rules), 1));
    OK(shutbox_evaluation_options_set_payoff(options, pay_unless_shut, NULL));
    const double unshut = value_by(options, odds);
    OK(shutbox_evaluation_options_set_objective(options, SHUTBOX_OBJECTIVE_SHUT));
    CHECK(near(value_by(options, odds), 1 - unshut));
    shutbox_evaluation_options_free(options);
    shutbox_rules_free(odds);
}

static void cancelling(void) {
    shutbox_work *work;
    shutbox_match_solver *solver = NULL;
    int calls = 0;
    OK(shutbox_work_new(&work));
    OK(shutbox_work_set_progress(work, cancel, &calls));
    CHECK(shutbox_match_solver_new(rules, NULL, work, &solver) == SHUTBOX_CANCELLED && !solver && calls == 1);
    shutbox_work_free(work);
}

int main(void) {
    OK(shutbox_rules_new(NULL, &rules));
    good_answers();
    bad_actions();
    bad_numbers();
    each_evaluation_asks_its_payoff_anew();
    cancelling();
    shutbox_rules_free(rules);
    return 0;
}

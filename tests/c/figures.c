// Prints figures for the driver to compare with figures.json and variant-figures.json:
//   figures RULES turn | score | target SCORE | bot LEVEL | match FORMAT SEAT SEAT
//   figures RULES shares KIND [OPTION VALUE]... -- LEVEL...
#include "check.h"

static shutbox_rules *rules;
static shutbox_tiles all;

static void print_and_free(shutbox_solver *solver, bool exactly) {
    char fraction[256];
    size_t count;
    double value;
    OK(shutbox_solver_value(solver, all, &value));
    printf("%.17g\n", value);
    if (exactly) {
        OK(shutbox_solver_exact_value(solver, all, fraction, sizeof fraction, &count));
        puts(fraction);
    }
    shutbox_solver_free(solver);
}

static void print_best(shutbox_objective objective, bool exactly) {
    shutbox_solver *solver;
    OK(shutbox_solver_new(rules, objective, NULL, &solver));
    print_and_free(solver, exactly);
}

static void print_bot(const char *level) {
    shutbox_strategy *strategy = bot_strategy(level, rules, NULL);
    shutbox_evaluation *evaluation;
    double score, shut;
    OK(shutbox_evaluate(strategy, rules, NULL, NULL, &evaluation));
    OK(shutbox_evaluation_expected_score(evaluation, &score));
    OK(shutbox_evaluation_shut_probability(evaluation, &shut));
    printf("%.17g\n%.17g\n", score, shut);
    shutbox_evaluation_free(evaluation);
    shutbox_strategy_free(strategy);
}

static void print_match(const char *kind, char **seats) {
    shutbox_format *format;
    shutbox_match_solver *solver = NULL;
    shutbox_strategy *strategies[2] = {NULL, NULL};
    double equity = -1;
    int replier = strcmp(seats[1], "best_reply") == 0;
    if (strcmp(kind, "one_round") == 0) {
        OK(shutbox_format_new_rounds(1, 2, true, &format));
    } else {
        OK(shutbox_format_new(value_of(SHUTBOX_NAMED_FORMAT_KIND, kind), &format));
    }
    if (strcmp(seats[0], "perfect") == 0 && strcmp(seats[1], "perfect") == 0) {
        OK(shutbox_match_solver_new(rules, format, NULL, &solver));
    } else if (strcmp(seats[replier], "best_reply") == 0) {
        strategies[0] = bot_strategy(seats[1 - replier], rules, format);
        OK(shutbox_match_solver_new_best_reply(rules, format, strategies[0], replier, NULL, &solver));
    } else {
        for (int seat = 0; seat < 2; seat++) strategies[seat] = bot_strategy(seats[seat], rules, format);
        const shutbox_strategy *both[] = {strategies[0], strategies[1]};
        shutbox_match_evaluation *evaluation;
        double win, draw, loss, shares[2];
        OK(shutbox_evaluate_match(both, 2, rules, format, NULL, &evaluation));
        OK(shutbox_match_evaluation_win(evaluation, &win));
        OK(shutbox_match_evaluation_draw(evaluation, &draw));
        OK(shutbox_match_evaluation_loss(evaluation, &loss));
        OK(shutbox_match_evaluation_shares(evaluation, shares, 2, &(size_t){0}));
        CHECK(near(win + draw + loss, 1) && near(win + draw / 2, shares[0]));
        equity = shares[0];
        shutbox_match_evaluation_free(evaluation);
    }
    if (solver) {
        // The value is the replier's, and the figures are for seat 0.
        OK(shutbox_match_solver_value(solver, NULL, &equity));
        if (replier == 1) equity = 1 - equity;
    }
    printf("%.17g\n", equity);
    for (int seat = 0; seat < 2; seat++) shutbox_strategy_free(strategies[seat]);
    shutbox_match_solver_free(solver);
    shutbox_format_free(format);
}

// Each seat's share as evaluated and then, if any plays perfectly, as solved. Perfect seats share one solver.
static void print_shares(char **words) {
    shutbox_format *format, *changed;
    shutbox_strategy *owned[SHUTBOX_MAX_PLAYERS];
    const shutbox_strategy *seats[SHUTBOX_MAX_PLAYERS] = {NULL};
    double shares[SHUTBOX_MAX_PLAYERS];
    size_t players = 0, count;
    shutbox_match_solver *solver = NULL;
    OK(shutbox_format_new(value_of(SHUTBOX_NAMED_FORMAT_KIND, *words++), &format));
    for (; strcmp(*words, "--") != 0; words += 2) {
        OK(with_option(format, words[0], words[1], &changed));
        shutbox_format_free(format);
        format = changed;
    }
    for (words++; *words; words++, players++) {
        CHECK(players < LENGTH(seats));
        if (strcmp(*words, "perfect") == 0) {
            if (!solver) OK(shutbox_match_solver_new(rules, format, NULL, &solver));
            OK(shutbox_strategy_from_match_solver(solver, &owned[players]));
        } else {
            owned[players] = bot_strategy(*words, rules, format);
        }
        seats[players] = owned[players];
    }
    OK(evaluate_shares(seats, players, rules, format, shares));
    for (size_t seat = 0; seat < players; seat++) printf("%.17g\n", shares[seat]);
    if (solver) {
        OK(shutbox_match_solver_shares(solver, NULL, shares, LENGTH(shares), &count));
        for (size_t seat = 0; seat < count; seat++) printf("%.17g\n", shares[seat]);
        shutbox_match_solver_free(solver);
    }
    while (players > 0) shutbox_strategy_free(owned[--players]);
    shutbox_format_free(format);
}

int main(int argc, char **argv) {
    int64_t tiles;
    CHECK(argc >= 3);
    OK(shutbox_rules_from_json(argv[1], &rules));
    OK(shutbox_rules_get(rules, SHUTBOX_RULE_TILES, &tiles));
    all = (shutbox_tiles)tiles;
    if (strcmp(argv[2], "turn") == 0) {
        print_best(SHUTBOX_OBJECTIVE_SCORE, true);
        print_best(SHUTBOX_OBJECTIVE_SHUT, true);
    } else if (strcmp(argv[2], "score") == 0) {
        print_best(SHUTBOX_OBJECTIVE_SCORE, false);
    } else if (strcmp(argv[2], "target") == 0 && argc == 4) {
        shutbox_solver *solver;
        OK(shutbox_solver_new_target(rules, strtoull(argv[3], NULL, 10), NULL, &solver));
        print_and_free(solver, true);
    } else if (strcmp(argv[2], "bot") == 0 && argc == 4) {
        print_bot(argv[3]);
    } else if (strcmp(argv[2], "shares") == 0) {
        print_shares(argv + 3);
    } else {
        CHECK(strcmp(argv[2], "match") == 0 && argc == 6);
        print_match(argv[3], argv + 4);
    }
    shutbox_rules_free(rules);
    return 0;
}

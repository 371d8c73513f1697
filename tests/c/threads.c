// Threads share one solver, and each has a last error of its own.
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>

#include "check.h"

enum { THREADS = 8, BOXES = 512, REPEATS = 20 };

static shutbox_solver *solver;
static double expected[BOXES];

static void *ask(void *own_number) {
    const int number = *(int *)own_number;
    char name[32], words[32];
    size_t count;
    OK(shutbox_last_error(name, sizeof name, &count));
    CHECK(count == 1);
    CHECK(shutbox_status_name(number, name, sizeof name, &count) == SHUTBOX_INVALID_ARGUMENT);
    sprintf(words, "status %d", number);

    for (int repeat = 0; repeat < REPEATS; repeat++) {
        shutbox_solver *copy;
        OK(shutbox_solver_clone(solver, &copy));
        for (shutbox_tiles box = 1; box < BOXES; box++) {
            shutbox_choice choices[SHUTBOX_MAX_MOVES];
            double value;
            OK(shutbox_solver_value(solver, box << 1, &value));
            OK(shutbox_solver_rank_dice(copy, box << 1, choices, LENGTH(choices), &count));
            CHECK(value == expected[box] && count > 0 && near(choices[0].value, value));
        }
        shutbox_solver_free(copy);
        CHECK(last_error_has(words));
    }
    return NULL;
}

int main(void) {
    shutbox_rules *rules;
    pthread_t threads[THREADS];
    int numbers[THREADS];
    size_t count;
    OK(shutbox_rules_new(NULL, &rules));
    OK(shutbox_solver_new(rules, SHUTBOX_OBJECTIVE_SCORE, NULL, &solver));
    OK(shutbox_solver_values(solver, expected, BOXES, &count));
    CHECK(count == BOXES && near(expected[BOXES - 1], 431363714383.0 / 39182082048.0));
    CHECK(shutbox_rules_new(NULL, NULL) == SHUTBOX_NULL_POINTER);

    for (int at = 0; at < THREADS; at++) {
        numbers[at] = 1000 + at;
        CHECK(pthread_create(&threads[at], NULL, ask, &numbers[at]) == 0);
    }
    for (int at = 0; at < THREADS; at++) CHECK(pthread_join(threads[at], NULL) == 0);
    CHECK(last_error_has("rules is NULL"));
    shutbox_solver_free(solver);
    shutbox_rules_free(rules);
    return 0;
}

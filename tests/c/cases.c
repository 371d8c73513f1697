// Runs the files of cases that are named as arguments. tests/cases/README.md describes their lines.
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>

#include "check.h"

#define TRY(call) do { shutbox_status refusal = (call); if (refusal != SHUTBOX_OK) return refusal; } while (0)
#define SAY(...) CHECK((said += (size_t)snprintf(answer + said, sizeof answer - said, __VA_ARGS__)) < sizeof answer)
// Makes a handle into `made`, and keeps the old one if that is refused.
#define REPLACE(type, held, call) \
    do { shutbox_##type *made; TRY(call); shutbox_##type##_free(held); held = made; } while (0)

static shutbox_rules *rules;
static shutbox_format *format;
static shutbox_game *game;
static shutbox_position *loaded;
static shutbox_records *records;
static shutbox_bot *bots[SHUTBOX_MAX_PLAYERS];
static char text[9 << 20], line[1 << 16], answer[1 << 16], reason[1024], *words[16];
static size_t said, word_count;

static bool is(size_t at, const char *word) { return at < word_count && strcmp(words[at], word) == 0; }
static uint64_t number(size_t at) { return strtoull(words[at], NULL, 10); }

// After the word `data`, a command answers with its whole result as JSON.
static bool as_data;
// After `data from`, an analysis starts at the game's position.
static bool from_position;
#define ANSWER answer, sizeof answer, &(size_t){0}

static const char *in_tests(const char *folder, const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%.*s../%s/%s", (int)(strlen(__FILE__) - strlen("cases.c")), __FILE__, folder, name);
    return path;
}

static char *unescaped(char *word) {
    char *to = word;
    for (const char *from = word; *from; from++) {
        unsigned byte = (unsigned char)*from;
        if (byte == '%') CHECK(sscanf(from + 1, "%2x", &byte) == 1), from += 2;
        *to++ = (char)byte;
    }
    *to = 0;
    return word;
}

static const shutbox_position *position(void) {
    const shutbox_position *lent;
    OK(shutbox_game_position(game, &lent));
    return lent;
}

static void say_tiles(shutbox_tiles tiles) {
    if (!tiles) SAY("-");
    for (int tile = 1, count = 0; tile <= 24; tile++) {
        if (SHUTBOX_HAS_TILE(tiles, tile)) SAY("%s%d", count++ ? "+" : "", tile);
    }
}

static void say_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    SAY("%s%016" PRIx64, said ? ":" : "", bits);
}

static shutbox_status say_history(void) {
    static shutbox_event events[1024];
    size_t count;
    TRY(shutbox_game_history(game, events, LENGTH(events), &count));
    if (as_data) return shutbox_game_history_to_json(game, 0, ANSWER);
    for (const shutbox_event *event = events; event < events + count; event++) {
        if (said) SAY(" ");
        if (event->kind == SHUTBOX_EVENT_SHUT) SAY("s"), say_tiles(event->tiles);
        else if (event->kind == SHUTBOX_EVENT_TURN_END) SAY("e%" PRIu64, event->score);
        else for (int at = 0; at < event->roll.faces.count; at++) {
            SAY("%c%d", at ? '+' : event->supplied ? 'R' : 'r', event->roll.faces.faces[at]);
        }
    }
    return SHUTBOX_OK;
}

static void say_state(void) {
    uint64_t seed, index, scores[SHUTBOX_MAX_PLAYERS];
    int32_t phase, player, round, winners[SHUTBOX_MAX_PLAYERS];
    shutbox_tiles open;
    size_t count;
    char name[16];
    bool can_undo;
    OK(shutbox_game_seed(game, &seed));
    OK(shutbox_game_index(game, &index));
    OK(shutbox_position_phase(position(), &phase));
    OK(shutbox_name_of(SHUTBOX_NAMED_PHASE, phase, name, sizeof name, &count));
    OK(shutbox_position_player(position(), &player));
    OK(shutbox_position_round(position(), &round));
    OK(shutbox_position_open(position(), &open));
    SAY("%" PRIu64 " %" PRIu64 " %s %d %d ", seed, index, name, (int)player, (int)round), say_tiles(open);
    OK(shutbox_position_scores(position(), scores, LENGTH(scores), &count));
    for (size_t at = 0; at < count; at++) SAY("%c%" PRIu64, at ? '+' : ' ', scores[at]);
    OK(shutbox_position_winners(position(), winners, LENGTH(winners), &count));
    for (size_t at = 0; at < count; at++) SAY("%c%d", at ? '+' : ' ', (int)winners[at]);
    OK(shutbox_game_can_undo(game, &can_undo));
    SAY("%s %d", count ? "" : " -", can_undo);
}

static void say_description(void) {
    char lines[2048];
    size_t count;
    OK(shutbox_rules_describe(rules, lines, sizeof lines, &count));
    for (char *next = strtok(lines, "\n"); next; next = strtok(NULL, "\n")) SAY("%s%s", said ? " / " : "", next);
}

static void say_drawing(void) {
    char lines[4096];
    size_t count;
    shutbox_tiles open;
    OK(shutbox_position_open(position(), &open));
    if (is(1, "game")) OK(shutbox_game_render(game, lines, sizeof lines, &count));
    else if (is(1, "position")) OK(shutbox_position_render(position(), lines, sizeof lines, &count));
    else OK(shutbox_rules_render(rules, open, lines, sizeof lines, &count));
    for (char *end; (end = strchr(lines, '\n'));) *end = '|';
    SAY("|%s|", lines);
}

static void say_out(void) {
    bool out[SHUTBOX_MAX_PLAYERS];
    size_t count;
    OK(shutbox_position_knocked_out(position(), out, LENGTH(out), &count));
    for (size_t seat = 0; seat < count; seat++) {
        if (out[seat]) SAY("%s%zu", said ? "+" : "", seat);
    }
    if (!said) SAY("-");
}

static shutbox_status say_solved_shares(void) {
    shutbox_match_solver *solver;
    double shares[SHUTBOX_MAX_PLAYERS];
    size_t count;
    TRY(shutbox_match_solver_new(rules, format, NULL, &solver));
    const shutbox_status status = shutbox_match_solver_shares(solver, position(), shares, LENGTH(shares), &count);
    shutbox_match_solver_free(solver);
    TRY(status);
    for (size_t seat = 0; seat < count; seat++) say_bits(shares[seat]);
    return SHUTBOX_OK;
}

static shutbox_status say_advice(void) {
    shutbox_advisor *advisor;
    shutbox_status status = SHUTBOX_OK;
    TRY(shutbox_advisor_new(rules, format, NULL, &advisor));
    if (is(0, "exact")) {
        bool exact;
        OK(shutbox_advisor_exact(advisor, &exact));
        SAY("%d", exact);
    } else if (is(0, "explain")) {
        shutbox_explanation *explanation;
        OK(shutbox_advisor_explain(advisor, position(), &explanation));
        OK(shutbox_explanation_to_json(explanation, ANSWER));
        shutbox_explanation_free(explanation);
    } else {
        double shares[SHUTBOX_MAX_PLAYERS];
        size_t count = 0;
        status = shutbox_advisor_shares(advisor, position(), shares, LENGTH(shares), &count);
        for (size_t seat = 0; seat < count; seat++) say_bits(shares[seat]);
    }
    shutbox_advisor_free(advisor);
    return status;
}

static shutbox_status say_hint(void) {
    shutbox_choice choices[SHUTBOX_MAX_MOVES];
    shutbox_status status;
    size_t count;
    if (is(1, "advisor")) {
        status = shutbox_position_hint(position(), choices, LENGTH(choices), &count);
    } else if (is(1, "match")) {
        shutbox_match_solver *solver;
        TRY(shutbox_match_solver_new(rules, format, NULL, &solver));
        status = shutbox_match_solver_hint(solver, position(), choices, LENGTH(choices), &count);
        shutbox_match_solver_free(solver);
    } else {
        shutbox_solver *solver;
        const int32_t objective = is(1, "shut") ? SHUTBOX_OBJECTIVE_SHUT : SHUTBOX_OBJECTIVE_SCORE;
        if (is(1, "target")) TRY(shutbox_solver_new_target(rules, number(2), NULL, &solver));
        else TRY(shutbox_solver_new(rules, objective, NULL, &solver));
        status = shutbox_solver_hint(solver, position(), choices, LENGTH(choices), &count);
        shutbox_solver_free(solver);
    }
    TRY(status);
    if (as_data) return shutbox_choices_to_json(choices, count, ANSWER);
    for (const shutbox_choice *choice = choices; choice < choices + count; choice++) {
        if (said) SAY(" ");
        if (choice->action.kind == SHUTBOX_ACTION_ROLL) SAY("r%d", (int)choice->action.dice);
        else SAY("s"), say_tiles(choice->action.tiles);
        say_bits(choice->value), say_bits(choice->loss), SAY(":%d", choice->best);
    }
    return SHUTBOX_OK;
}

static shutbox_status evaluate(const shutbox_strategy *const *seats, size_t players, double found[2]) {
    if (players == 1) {
        shutbox_evaluation *turn;
        shutbox_evaluation_options *options = NULL;
        if (from_position) {
            OK(shutbox_evaluation_options_new(&options));
            OK(shutbox_evaluation_options_set_position(options, position()));
        }
        const shutbox_status status = shutbox_evaluate(seats[0], rules, options, NULL, &turn);
        shutbox_evaluation_options_free(options);
        TRY(status);
        OK(shutbox_evaluation_expected_score(turn, &found[0]));
        OK(shutbox_evaluation_regret(turn, &found[1]));
        if (as_data) OK(shutbox_evaluation_to_json(turn, ANSWER));
        shutbox_evaluation_free(turn);
    } else {
        shutbox_match_evaluation *match;
        if (from_position) TRY(shutbox_evaluate_match_from(seats, players, position(), NULL, &match));
        else TRY(shutbox_evaluate_match(seats, players, rules, format, NULL, &match));
        OK(shutbox_match_evaluation_win(match, &found[0]));
        OK(shutbox_match_evaluation_draw(match, &found[1]));
        if (as_data) OK(shutbox_match_evaluation_to_json(match, ANSWER));
        shutbox_match_evaluation_free(match);
    }
    return SHUTBOX_OK;
}

static shutbox_status simulate(const shutbox_strategy *const *seats, size_t players, double found[2]) {
    const uint64_t seed = number(1), start = number(2), games = number(3);
    if (players == 1) {
        shutbox_simulation *turns;
        if (from_position) TRY(shutbox_simulate_from(seats[0], position(), &seed, start, games, false, NULL, &turns));
        else TRY(shutbox_simulate(seats[0], rules, &seed, start, games, NULL, &turns));
        OK(shutbox_simulation_mean(turns, &found[0]));
        OK(shutbox_simulation_standard_error(turns, &found[1]));
        if (as_data) OK(shutbox_simulation_to_json(turns, ANSWER));
        shutbox_simulation_free(turns);
    } else {
        shutbox_match_simulation *matches;
        TRY(from_position
                ? shutbox_simulate_match_from(seats, players, position(), &seed, start, games, false, NULL, &matches)
                : shutbox_simulate_match(seats, players, rules, format, &seed, start, games, NULL, &matches));
        OK(shutbox_match_simulation_equity(matches, &found[0]));
        OK(shutbox_match_simulation_standard_error(matches, &found[1]));
        if (as_data) OK(shutbox_match_simulation_to_json(matches, ANSWER));
        shutbox_match_simulation_free(matches);
    }
    return SHUTBOX_OK;
}

static shutbox_status say_kept(const shutbox_strategy *const *seats, size_t players) {
    const uint64_t seed = number(1), start = number(2), games = number(3);
    uint64_t scores[1024];
    bool winners[LENGTH(scores)] = {false};
    size_t count = 0;
    shutbox_position_options *options;
    shutbox_position *from;
    shutbox_simulation *turns = NULL;
    shutbox_match_simulation *matches = NULL;
    OK(shutbox_position_options_new(rules, format, &options));
    OK(shutbox_position_new(options, &from));
    const shutbox_status status =
        players == 1 ? shutbox_simulate_from(seats[0], from, &seed, start, games, true, NULL, &turns)
                     : shutbox_simulate_match_from(seats, players, from, &seed, start, games, true, NULL, &matches);
    if (turns) OK(shutbox_simulation_scores(turns, scores, LENGTH(scores), &count));
    if (matches) OK(shutbox_match_simulation_scores(matches, scores, LENGTH(scores), &count));
    if (matches) OK(shutbox_match_simulation_winners(matches, winners, LENGTH(winners), &count));
    for (size_t at = 0; at < count; at++) SAY("%s%" PRIu64, at ? "+" : "", scores[at]);
    for (size_t at = 0; at < count; at++) SAY("%c%d", at ? '+' : ' ', winners[at]);
    shutbox_match_simulation_free(matches);
    shutbox_simulation_free(turns);
    shutbox_position_free(from);
    shutbox_position_options_free(options);
    return status;
}

static shutbox_status share(const shutbox_strategy *const *seats, size_t players, double *found) {
    shutbox_match_simulation *matches;
    size_t count;
    if (is(1, "evaluated")) return evaluate_shares(seats, players, rules, format, found);
    const uint64_t seed = number(1);
    TRY(shutbox_simulate_match(seats, players, rules, format, &seed, number(2), number(3), NULL, &matches));
    OK(shutbox_match_simulation_shares(matches, found, players, &count));
    shutbox_match_simulation_free(matches);
    CHECK(count == players);
    return SHUTBOX_OK;
}

static shutbox_status say_analysis(void) {
    shutbox_strategy *owned[SHUTBOX_MAX_PLAYERS];
    const shutbox_strategy *seats[SHUTBOX_MAX_PLAYERS] = {NULL};
    int64_t players;
    double found[SHUTBOX_MAX_PLAYERS];
    OK(shutbox_format_get(format, SHUTBOX_FORMAT_OPTION_PLAYERS, &players));
    for (int seat = 0; seat < players; seat++) {
        OK(shutbox_strategy_from_bot(bots[seat], &owned[seat]));
        seats[seat] = owned[seat];
    }
    const shutbox_status status =
        is(0, "keep") ? say_kept(seats, (size_t)players) :
        is(0, "shares") ? share(seats, (size_t)players, found)
                        : (is(0, "evaluate") ? evaluate : simulate)(seats, (size_t)players, found);
    for (int seat = 0; seat < players; seat++) shutbox_strategy_free(owned[seat]);
    TRY(status);
    if (as_data || is(0, "keep")) return SHUTBOX_OK;
    for (int at = 0; at < (is(0, "shares") ? players : 2); at++) say_bits(found[at]);
    return SHUTBOX_OK;
}

static shutbox_status say_sum(void) {
    shutbox_simulation *turns[2] = {NULL, NULL};
    shutbox_match_simulation *matches[2] = {NULL, NULL};
    shutbox_status status;
    int64_t players;
    double mean, error;
    OK(shutbox_format_get(format, SHUTBOX_FORMAT_OPTION_PLAYERS, &players));
    for (size_t run = 0, at = 1; run < 2; run++, at += 4) {
        shutbox_strategy *bot = bot_strategy(words[at], rules, format);
        const shutbox_strategy *seats[SHUTBOX_MAX_PLAYERS] = {bot, bot, bot, bot, bot, bot, bot, bot};
        const uint64_t seed = number(at + 1), start = number(at + 2), games = number(at + 3);
        if (players == 1) OK(shutbox_simulate(bot, rules, &seed, start, games, NULL, &turns[run]));
        else OK(shutbox_simulate_match(seats, players, rules, format, &seed, start, games, NULL, &matches[run]));
        shutbox_strategy_free(bot);
    }
    if (players == 1) {
        status = shutbox_simulation_add(turns[0], turns[1]);
        OK(shutbox_simulation_mean(turns[0], &mean));
        OK(shutbox_simulation_standard_error(turns[0], &error));
    } else {
        status = shutbox_match_simulation_add(matches[0], matches[1]);
        OK(shutbox_match_simulation_equity(matches[0], &mean));
        OK(shutbox_match_simulation_standard_error(matches[0], &error));
    }
    for (size_t run = 0; run < 2; run++) {
        shutbox_simulation_free(turns[run]);
        shutbox_match_simulation_free(matches[run]);
    }
    TRY(status);
    say_bits(mean), say_bits(error);
    return SHUTBOX_OK;
}

static void say_judgement(void) {
    shutbox_mistake mistakes[16];
    shutbox_evaluation_options *options;
    shutbox_strategy *strategy;
    shutbox_evaluation *found;
    double figure;
    size_t count;
    OK(shutbox_evaluation_options_new(&options));
    OK(shutbox_evaluation_options_set_mistakes(options, (size_t)number(1)));
    OK(shutbox_evaluation_options_set_reach(options, true));
    if (is(2, "score")) OK(shutbox_evaluation_options_set_objective(options, SHUTBOX_OBJECTIVE_SCORE));
    if (is(2, "shut")) OK(shutbox_evaluation_options_set_objective(options, SHUTBOX_OBJECTIVE_SHUT));
    if (is(2, "target")) OK(shutbox_evaluation_options_set_target(options, number(3)));
    OK(shutbox_strategy_from_bot(bots[0], &strategy));
    OK(shutbox_evaluate(strategy, rules, options, NULL, &found));
    OK(shutbox_evaluation_value(found, &figure));
    say_bits(figure);
    OK(shutbox_evaluation_regret(found, &figure));
    say_bits(figure);
    OK(shutbox_evaluation_expected_rolls(found, &figure));
    say_bits(figure);
    OK(shutbox_rules_box_count(rules, &count));
    double *reach = malloc(count * sizeof *reach);
    OK(shutbox_evaluation_reach(found, reach, count, &count));
    say_bits(reach[1]);
    free(reach);
    OK(shutbox_evaluation_mistakes(found, mistakes, LENGTH(mistakes), &count));
    for (size_t at = 0; at < count; at++) say_bits(mistakes[at].loss);
    shutbox_evaluation_free(found);
    shutbox_strategy_free(strategy);
    shutbox_evaluation_options_free(options);
}

static void say_review(void) {
    shutbox_review *review;
    if (is(1, "match")) {
        shutbox_match_solver *solver;
        OK(shutbox_match_solver_new(rules, format, NULL, &solver));
        OK(shutbox_review_new_in_equity(game, solver, &review));
        shutbox_match_solver_free(solver);
    } else if (is(1, "score")) {
        shutbox_solver *solver;
        OK(shutbox_solver_new(rules, SHUTBOX_OBJECTIVE_SCORE, NULL, &solver));
        OK(shutbox_review_new(game, solver, &review));
        shutbox_solver_free(solver);
    } else OK(shutbox_review_new(game, NULL, &review));
    OK(shutbox_review_to_json(review, ANSWER));
    shutbox_review_free(review);
}

static shutbox_status say_actions(void) {
    shutbox_action actions[SHUTBOX_MAX_MOVES];
    size_t count;
    OK(shutbox_position_actions(position(), actions, LENGTH(actions), &count));
    return shutbox_actions_to_json(actions, count, ANSWER);
}

static void remember_reason(void) {
    char name[32], details[512];
    size_t count;
    OK(shutbox_last_error_reason(name, sizeof name, &count));
    OK(shutbox_last_error_details(details, sizeof details, &count));
    snprintf(reason, sizeof reason, "%s %s", *name ? name : "-", details);
}

static void forget_position(void) {
    shutbox_position_free(loaded);
    loaded = NULL;
}

static int32_t stop(void *user, double done) {
    (void)user, (void)done;
    return 1;
}

static shutbox_status cancel(void) {
    shutbox_work *work;
    shutbox_solver *solver = NULL;
    OK(shutbox_work_new(&work));
    OK(shutbox_work_set_progress(work, stop, NULL));
    const shutbox_status status = shutbox_solver_new(rules, SHUTBOX_OBJECTIVE_SCORE, work, &solver);
    shutbox_solver_free(solver);
    shutbox_work_free(work);
    return status;
}

static int32_t weigh_alike(void *share, const shutbox_position *at, const shutbox_action *actions, size_t count,
                           double *probabilities) {
    (void)at, (void)actions;
    while (count > 0) probabilities[--count] = *(double *)share;
    return 0;
}

static shutbox_status weigh(double share) {
    shutbox_strategy *strategy;
    double found[2];
    OK(shutbox_strategy_new_mixed(weigh_alike, &share, SHUTBOX_SIGHT_EVERYTHING, &strategy));
    const shutbox_strategy *seats[] = {strategy};
    const shutbox_status status = evaluate(seats, 1, found);
    shutbox_strategy_free(strategy);
    return status;
}

// From LEVEL@SKILL:SEED, in which the skill and the seed may be left out.
static shutbox_status new_bot(char *word, shutbox_bot **bot) {
    char *colon = strchr(word, ':'), *skill = strchr(word, '@');
    const uint64_t seed = colon ? strtoull(colon + 1, NULL, 10) : 0;
    int32_t level;
    word[strcspn(word, "@:")] = 0;
    TRY(shutbox_value_of(SHUTBOX_NAMED_LEVEL, word, &level));
    TRY(shutbox_bot_new(level, rules, format, colon ? &seed : NULL, NULL, bot));
    if (!skill) return SHUTBOX_OK;
    shutbox_bot *at_its_best = *bot;
    const shutbox_status status = shutbox_bot_with_skill(at_its_best, strtod(skill + 1, NULL), bot);
    shutbox_bot_free(at_its_best);
    return status;
}

static shutbox_status play(uint64_t most) {
    for (; most > 0; most--) {
        int32_t phase, player;
        shutbox_action action;
        OK(shutbox_position_phase(position(), &phase));
        OK(shutbox_position_player(position(), &player));
        if (phase != SHUTBOX_PHASE_OVER) TRY(shutbox_bot_play(bots[player], game, &action));
    }
    return SHUTBOX_OK;
}

static shutbox_status obey(void) {
    int32_t value;
    size_t count;
    shutbox_roll roll;
    if (as_data && is(0, "format")) {
        return shutbox_format_to_json(format, ANSWER);
    } else if (is(0, "apply")) {
        shutbox_action action;
        TRY(shutbox_action_from_json(text, &action));
        return shutbox_game_apply(game, action, &roll);
    } else if (is(0, "preset")) {
        TRY(shutbox_value_of(SHUTBOX_NAMED_PRESET, words[1], &value));
        REPLACE(rules, rules, shutbox_rules_new_preset(value, &made));
    } else if (is(0, "format") && word_count == 5) {
        REPLACE(format, format, shutbox_format_new_rounds((int32_t)number(2), (int32_t)number(3), is(4, "1"), &made));
    } else if (is(0, "format")) {
        REPLACE(format, format, shutbox_format_new(value_of(SHUTBOX_NAMED_FORMAT_KIND, words[1]), &made));
    } else if (is(0, "option")) {
        REPLACE(format, format, with_option(format, words[1], words[2], &made));
    } else if (is(0, "bots")) {
        for (size_t at = 1; at < word_count; at++) REPLACE(bot, bots[at - 1], new_bot(words[at], &made));
    } else if (is(0, "new")) {
        const uint64_t seed = number(1);
        REPLACE(game, game, shutbox_game_new(rules, format, &seed, number(2), &made));
        forget_position();
    } else if (is(0, "restart")) {
        const uint64_t seed = number(1);
        REPLACE(game, game, shutbox_game_from_position(position(), &seed, number(2), &made));
        forget_position();
    } else if (is(0, "faces")) {
        shutbox_faces faces = {0};
        for (size_t at = 1; at < word_count; at++) faces.faces[faces.count++] = (uint8_t)number(at);
        return shutbox_game_roll_faces(game, faces, &roll);
    } else if (is(0, "shut")) {
        shutbox_tiles tiles = 0;
        for (size_t at = 1; at < word_count; at++) tiles |= SHUTBOX_TILE(number(at));
        return shutbox_game_shut(game, tiles);
    } else if (is(0, "record")) {
        bool improved;
        TRY(shutbox_records_add(records, game, (int32_t)number(1), &improved));
        SAY("%d", improved);
    } else if (is(0, "best")) {
        shutbox_record best;
        OK(shutbox_format_get_kind(format, &value));
        TRY(shutbox_records_best(records, rules, value, &best));
        if (best.found) SAY("%" PRIu64 " ", best.score), say_tiles(best.open);
        else SAY("-");
    } else if (is(0, "merge")) {
        shutbox_records *other;
        TRY(shutbox_records_from_json(text, &other));
        const shutbox_status status = shutbox_records_merge(records, other);
        shutbox_records_free(other);
        return status;
    } else if (is(0, "file")) {
        FILE *file = fopen(in_tests("fixtures", words[1]), "rb");
        CHECK(file != NULL);
        text[fread(text, 1, sizeof text - 1, file)] = 0;
        fclose(file);
    } else if (is(0, "pad")) {
        CHECK(strlen(text) <= number(1) && number(1) < sizeof text);
        memset(text + strlen(text), ' ', number(1) - strlen(text));
        text[number(1)] = 0;
    } else if (is(0, "save")) {
        if (is(1, "game")) TRY(shutbox_game_to_json(game, answer, sizeof answer, &count));
        else if (is(1, "rules")) TRY(shutbox_rules_to_json(rules, answer, sizeof answer, &count));
        else if (is(1, "position")) TRY(shutbox_position_to_json(loaded ? loaded : position(), ANSWER));
        else TRY(shutbox_records_to_json(records, answer, sizeof answer, &count));
        strcpy(text, answer);
    } else if (is(0, "load") && is(1, "game")) {
        REPLACE(game, game, shutbox_game_from_json(text, &made));
        REPLACE(rules, rules, shutbox_position_rules(position(), &made));
        REPLACE(format, format, shutbox_position_format(position(), &made));
        forget_position();
    } else if (is(0, "load") && is(1, "rules")) REPLACE(rules, rules, shutbox_rules_from_json(text, &made));
    else if (is(0, "load") && is(1, "format")) REPLACE(format, format, shutbox_format_from_json(text, &made));
    else if (is(0, "load") && is(1, "position")) REPLACE(position, loaded, shutbox_position_from_json(text, &made));
    else if (is(0, "load")) REPLACE(records, records, shutbox_records_from_json(text, &made));
    else if (is(0, "text")) strcpy(text, unescaped(words[1]));
    else if (is(0, "play")) return play(number(1));
    else if (is(0, "roll")) return shutbox_game_roll(game, (int32_t)number(1), &roll);
    else if (is(0, "undo")) return shutbox_game_undo(game);
    else if (is(0, "note")) return shutbox_game_meta_set(game, words[1], unescaped(words[2]));
    else if (is(0, "meta")) return shutbox_game_meta_get(game, words[1], answer, sizeof answer, &count);
    else if (is(0, "history")) return say_history();
    else if (is(0, "hint")) return say_hint();
    else if (is(0, "position")) return shutbox_position_to_json(position(), ANSWER);
    else if (is(0, "actions")) return say_actions();
    else if (is(0, "review")) say_review();
    else if (is(0, "reason")) SAY("%s", reason);
    else if (is(0, "describe")) say_description();
    else if (is(0, "render")) say_drawing();
    else if (is(0, "out")) say_out();
    else if (is(0, "shares") && is(1, "solved")) return say_solved_shares();
    else if (is(0, "exact") || is(0, "explain") || (is(0, "shares") && is(1, "advised"))) return say_advice();
    else if (is(0, "evaluate") || is(0, "simulate") || is(0, "shares") || is(0, "keep")) return say_analysis();
    else if (is(0, "sum")) return say_sum();
    else if (is(0, "judge")) say_judgement();
    else if (is(0, "cancel")) return cancel();
    else if (is(0, "weigh")) return weigh(strtod(words[1], NULL));
    else CHECK(is(0, "state")), say_state();
    return SHUTBOX_OK;
}

static bool line_holds(void) {
    char *arrow = strstr(line, " => "), code[32];
    const char *expected = arrow ? arrow + 4 : "";
    size_t count;
    if (arrow) *arrow = 0;
    word_count = said = 0, *answer = 0;
    as_data = strncmp(line, "data ", 5) == 0;
    from_position = strncmp(line, "data from ", 10) == 0;
    for (char *word = strtok(line + (from_position ? 10 : as_data ? 5 : 0), " "); word; word = strtok(NULL, " ")) {
        CHECK(word_count < LENGTH(words));
        words[word_count++] = word;
    }
    const shutbox_status status = obey();
    if (status == SHUTBOX_OK) return strcmp(answer, expected) == 0;
    remember_reason();
    OK(shutbox_status_name(status, code, sizeof code, &count));
    SAY("! %s ", code);
    return strncmp(answer, expected, said) == 0 && last_error_has(expected + said);
}

static shutbox_status run(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    REPLACE(rules, rules, shutbox_rules_new_preset(SHUTBOX_PRESET_CLASSIC, &made));
    REPLACE(format, format, shutbox_format_new(SHUTBOX_FORMAT_SOLO, &made));
    REPLACE(records, records, shutbox_records_new(&made));
    strcpy(reason, "- {}");
    for (int at = 1; fgets(line, sizeof line, file); at++) {
        line[strcspn(line, "\r\n")] = 0;
        if (*line && *line != '#') check(line_holds(), answer, path, at);
    }
    fclose(file);
    return SHUTBOX_OK;
}

int main(int argc, char **argv) {
    CHECK(argc > 1);
    for (int at = 1; at < argc; at++) OK(run(argv[at]));
    return 0;
}

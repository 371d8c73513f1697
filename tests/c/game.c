// A turn worked out by hand, seen through rules, history, saves, review and records.
#include "check.h"

static void each_rule_sets_the_field_of_its_name(void) {
    const struct {
        shutbox_rule rule;
        int64_t value;
        const char *json;
    } cases[] = {
        {SHUTBOX_RULE_TILE_COUNT, 12, "{\"tiles\": 12}"},
        {SHUTBOX_RULE_TILES, SHUTBOX_TILE(2) | SHUTBOX_TILE(5), "{\"tiles\": [2, 5]}"},
        {SHUTBOX_RULE_SCORING, SHUTBOX_SCORING_DIGITS, "{\"scoring\": \"digits\"}"},
        {SHUTBOX_RULE_ONE_DIE, SHUTBOX_ONE_DIE_LOW_TOTAL, "{\"one_die\": \"low_total\"}"},
        {SHUTBOX_RULE_ONE_DIE_FORCED, 1, "{\"one_die_forced\": true}"},
        {SHUTBOX_RULE_DICE, 3, "{\"dice\": 3}"},
        {SHUTBOX_RULE_SIDES, 8, "{\"sides\": 8}"},
        {SHUTBOX_RULE_MOVES, SHUTBOX_MOVES_FACE_OR_SUM, "{\"moves\": \"face_or_sum\"}"},
        {SHUTBOX_RULE_MAX_TILES, 2, "{\"max_tiles\": 2}"},
        {SHUTBOX_RULE_LOSING_TOTALS, 1 << 7, "{\"losing_totals\": [7]}"},
    };
    for (size_t at = 0; at < LENGTH(cases); at++) {
        shutbox_rules_options *options;
        shutbox_rules *set, *parsed, *refused = NULL;
        char found[512], expected[512];
        size_t count;
        int64_t value;
        OK(shutbox_rules_options_new(SHUTBOX_PRESET_CLASSIC, &options));
        OK(shutbox_rules_options_set(options, cases[at].rule, cases[at].value));
        OK(shutbox_rules_new(options, &set));
        OK(shutbox_rules_from_json(cases[at].json, &parsed));
        OK(shutbox_rules_to_json(set, found, sizeof found, &count));
        OK(shutbox_rules_to_json(parsed, expected, sizeof expected, &count));
        OK(shutbox_rules_get(parsed, cases[at].rule, &value));
        CHECK(strcmp(found, expected) == 0 && value == cases[at].value);
        // An enum is refused when it is set, and a number when the rules are made.
        CHECK(shutbox_rules_options_set(options, cases[at].rule, -1) == SHUTBOX_INVALID_ARGUMENT ||
              shutbox_rules_new(options, &refused) != SHUTBOX_OK);
        CHECK(!refused);
        shutbox_rules_free(parsed);
        shutbox_rules_free(set);
        shutbox_rules_options_free(options);
    }
}

// Shuts 3 and 5, then 2, and is blocked by a second 1 + 1.
static void play_by_hand(shutbox_game *game) {
    const shutbox_faces eight = {2, {2, 6, 0, 0}}, two = {2, {1, 1, 0, 0}}, too_many = {200, {1, 1, 1, 1}};
    const shutbox_position *position;
    shutbox_tiles moves[SHUTBOX_MAX_MOVES], open;
    shutbox_roll roll;
    size_t count;
    OK(shutbox_game_position(game, &position));
    CHECK(shutbox_game_shut(game, SHUTBOX_TILE(8)) == SHUTBOX_WRONG_PHASE);
    CHECK(shutbox_game_roll_faces(game, too_many, &roll) == SHUTBOX_INVALID_ROLL);
    OK(shutbox_game_roll_faces(game, eight, &roll));
    CHECK(roll.total == 8 && !roll.blocked);
    OK(shutbox_position_legal_moves(position, moves, LENGTH(moves), &count));
    CHECK(count == 6 && moves[0] == SHUTBOX_TILE(8) && moves[1] == (SHUTBOX_TILE(1) | SHUTBOX_TILE(7)));
    CHECK(shutbox_game_shut(game, SHUTBOX_TILE(7)) == SHUTBOX_ILLEGAL_MOVE);
    CHECK(shutbox_game_shut(game, 1) == SHUTBOX_INVALID_TILES);
    OK(shutbox_game_shut(game, SHUTBOX_TILE(8)));
    OK(shutbox_game_undo(game));
    OK(shutbox_game_shut(game, SHUTBOX_TILE(3) | SHUTBOX_TILE(5)));
    OK(shutbox_position_open(position, &open));
    CHECK(SHUTBOX_HAS_TILE(open, 8) && !SHUTBOX_HAS_TILE(open, 5));
    OK(shutbox_game_roll_faces(game, two, &roll));
    OK(shutbox_game_shut(game, SHUTBOX_TILE(2)));
    OK(shutbox_game_roll_faces(game, two, &roll));
    CHECK(roll.blocked);
}

static void history_and_save(const shutbox_game *game) {
    shutbox_event events[8];
    shutbox_game *loaded = NULL;
    size_t count;
    OK(shutbox_game_history(game, events, LENGTH(events), &count));
    CHECK(count == 6 && events[0].kind == SHUTBOX_EVENT_ROLL && events[0].supplied && events[0].roll.total == 8);
    CHECK(events[3].kind == SHUTBOX_EVENT_SHUT && events[3].tiles == SHUTBOX_TILE(2));
    CHECK(events[5].kind == SHUTBOX_EVENT_TURN_END && events[5].score == 35);
    char *save = save_of(game);
    CHECK(shutbox_game_from_json("{", &loaded) == SHUTBOX_INVALID_SAVE && !loaded);
    OK(shutbox_game_from_json(save, &loaded));
    CHECK(has_save(loaded, save));
    shutbox_game_free(loaded);
    free(save);
}

static void review_and_records(const shutbox_game *game, const shutbox_rules *rules) {
    shutbox_review *review;
    shutbox_player_review player;
    shutbox_review_step steps[8];
    shutbox_records *records;
    shutbox_record record;
    size_t count;
    bool improved;
    OK(shutbox_review_new(game, NULL, &review));
    OK(shutbox_review_players(review, &player, 1, &count));
    OK(shutbox_review_steps(review, steps, LENGTH(steps), &count));
    CHECK(near(player.result, 35) && near(player.start - player.luck + player.loss, 35));
    CHECK(count == 5 && steps[1].best.tiles == SHUTBOX_TILE(8) && player.loss > 0 && near(steps[1].loss, player.loss));
    OK(shutbox_records_new(&records));
    OK(shutbox_records_add(records, game, 0, &improved));
    OK(shutbox_records_merge(records, records));
    OK(shutbox_records_best(records, rules, SHUTBOX_FORMAT_SOLO, &record));
    CHECK(improved && record.found && record.score == 35);
    shutbox_records_free(records);
    shutbox_review_free(review);
}

static void the_versions_agree(void) {
    char linked[32], parts[32];
    size_t count;
    OK(shutbox_version(linked, sizeof linked, &count));
    sprintf(parts, "%d.%d.%d", SHUTBOX_VERSION_MAJOR, SHUTBOX_VERSION_MINOR, SHUTBOX_VERSION_PATCH);
    CHECK(strcmp(linked, SHUTBOX_VERSION) == 0 && strcmp(linked, parts) == 0 && count == sizeof SHUTBOX_VERSION);
}

int main(void) {
    shutbox_rules *rules;
    shutbox_game *game;
    the_versions_agree();
    each_rule_sets_the_field_of_its_name();
    OK(shutbox_rules_new(NULL, &rules));
    OK(shutbox_game_new(rules, NULL, NULL, 0, &game));
    play_by_hand(game);
    history_and_save(game);
    review_and_records(game, rules);
    shutbox_game_free(game);
    shutbox_rules_free(rules);
    return 0;
}

// Every option of rules and formats travels there and back.
#include "check.h"

static int32_t count_of(int32_t named) {
    int32_t count;
    OK(shutbox_count_of(named, &count));
    return count;
}

static int64_t rule_of(const shutbox_rules *rules, int32_t rule) {
    int64_t value;
    OK(shutbox_rules_get(rules, rule, &value));
    return value;
}

// Copying each rule onto other rules gives the first ones. `tiles` says in which of their two forms.
static void check_copy(int32_t preset, int32_t onto, int32_t tiles) {
    shutbox_rules *original, *copy;
    shutbox_rules_options *options;
    shutbox_answer answers[128];
    char expected[2048], found[2048];
    size_t count;
    OK(shutbox_rules_new_preset(preset, &original));
    OK(shutbox_rules_options_new(onto, &options));
    for (int32_t rule = 0; rule < count_of(SHUTBOX_NAMED_RULE); rule++) {
        if (rule != SHUTBOX_RULE_ANSWERS) OK(shutbox_rules_options_set(options, rule, rule_of(original, rule)));
    }
    OK(shutbox_rules_answers(original, answers, LENGTH(answers), &count));
    CHECK(rule_of(original, SHUTBOX_RULE_ANSWERS) == (int64_t)count);
    OK(shutbox_rules_options_set_answers(options, answers, count));
    OK(shutbox_rules_options_set(options, tiles, rule_of(original, tiles)));
    OK(shutbox_rules_new(options, &copy));
    OK(shutbox_rules_to_json(original, expected, sizeof expected, &count));
    OK(shutbox_rules_to_json(copy, found, sizeof found, &count));
    CHECK(strcmp(found, expected) == 0);
    shutbox_rules_free(copy);
    shutbox_rules_options_free(options);
    shutbox_rules_free(original);
}

static void check_refusals(void) {
    const int32_t numbers[] = {7, 8};
    shutbox_rules_options *options;
    OK(shutbox_rules_options_new(SHUTBOX_PRESET_CLASSIC, &options));
    CHECK(shutbox_rules_options_set(options, SHUTBOX_RULE_BACK_ROW, -2) == SHUTBOX_INVALID_ARGUMENT);
    CHECK(last_error_has("back_row"));
    CHECK(shutbox_rules_options_set(options, SHUTBOX_RULE_SCORING, SHUTBOX_NO_NAME) == SHUTBOX_INVALID_ARGUMENT);
    CHECK(shutbox_rules_options_set_list(options, SHUTBOX_RULE_DICE, numbers, 2) == SHUTBOX_INVALID_ARGUMENT);
    CHECK(last_error_has("dice is not a set"));
    CHECK(shutbox_rules_options_set_list(options, SHUTBOX_RULE_TILE_COUNT, numbers, 2) == SHUTBOX_INVALID_ARGUMENT);
    CHECK(shutbox_rules_options_set(options, SHUTBOX_RULE_POINTS, 2) == SHUTBOX_INVALID_ARGUMENT);
    CHECK(last_error_has("_set_points"));
    const shutbox_answer both = {{2, {3, 5, 0, 0}}, 8, SHUTBOX_TILE(1)};
    CHECK(shutbox_rules_options_set_answers(options, &both, 1) == SHUTBOX_INVALID_ARGUMENT && last_error_has("both"));
    shutbox_rules_options_free(options);
}

static void check_formats(void) {
    shutbox_format *duel, *changed;
    int64_t value;
    OK(shutbox_format_new_duel(4, &duel));
    OK(shutbox_format_get(duel, SHUTBOX_FORMAT_OPTION_PLAYERS, &value));
    CHECK(value == 4);
    OK(shutbox_format_get(duel, SHUTBOX_FORMAT_OPTION_LIMIT, &value));
    CHECK(value == 0);
    CHECK(with_option(duel, "Shut-Wins", "2", &changed) == SHUTBOX_INVALID_ARGUMENT && last_error_has("shut_wins"));
    CHECK(with_option(duel, "limit", "45", &changed) == SHUTBOX_INVALID_FORMAT && last_error_has("no option limit"));
    CHECK(with_option(duel, "players", "4294967298", &changed) == SHUTBOX_INVALID_FORMAT);
    shutbox_format_free(duel);
}

// Checks the count of `format` with one option changed, and frees `format`.
static shutbox_format *changed_to_count(shutbox_format *format, const char *name, const char *value, int64_t expected) {
    shutbox_format *changed;
    int64_t count;
    OK(with_option(format, name, value, &changed));
    OK(shutbox_format_get(changed, SHUTBOX_FORMAT_OPTION_COUNT, &count));
    CHECK(count == expected);
    shutbox_format_free(format);
    return changed;
}

static void a_limit_lifts_only_a_count_that_was_not_given(void) {
    shutbox_format *format;
    OK(shutbox_format_new(SHUTBOX_FORMAT_ROUNDS, &format));
    format = changed_to_count(format, "players", "3", 5);
    format = changed_to_count(format, "limit", "100", 0);
    format = changed_to_count(format, "limit", "null", 5);
    format = changed_to_count(format, "count", "5", 5);
    format = changed_to_count(format, "limit", "100", 5);
    format = changed_to_count(format, "count", "null", 0);
    shutbox_format_free(format);
}

int main(void) {
    for (int32_t preset = 0; preset < count_of(SHUTBOX_NAMED_PRESET); preset++) {
        for (int32_t onto = 0; onto < count_of(SHUTBOX_NAMED_PRESET); onto++) {
            check_copy(preset, onto, SHUTBOX_RULE_TILES);
        }
    }
    check_copy(SHUTBOX_PRESET_DOUBLE_SHUTTER, SHUTBOX_PRESET_TEN, SHUTBOX_RULE_TILE_COUNT);
    check_refusals();
    check_formats();
    a_limit_lifts_only_a_count_that_was_not_given();
    return 0;
}

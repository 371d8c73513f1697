// What only C has of advice: lent sentences and starts, and the values that mean none.
#include "check.h"

static void sentences_live_as_long_as_their_explanation(const shutbox_rules *rules, const shutbox_position *position) {
    shutbox_advisor *advisor;
    shutbox_explanation *original, *copy;
    shutbox_advice choices[2];
    size_t count;
    OK(shutbox_advisor_new(rules, NULL, NULL, &advisor));
    OK(shutbox_advisor_explain(advisor, position, &original));
    OK(shutbox_explanation_clone(original, &copy));
    shutbox_explanation_free(original);
    shutbox_advisor_free(advisor);
    OK(shutbox_explanation_choices(copy, choices, LENGTH(choices), &count));
    CHECK(count == 2 && choices[0].action.tiles == SHUTBOX_TILE(3) && choices[0].severity == SHUTBOX_SEVERITY_BEST);
    CHECK(strstr(choices[1].sentence, "better to shut 3 than to shut 1+2") != NULL);
    shutbox_explanation_free(copy);
}

static void a_lent_start_stays_as_the_game_goes_on(const shutbox_rules *rules, const shutbox_position *position) {
    shutbox_strategy *hard = bot_strategy("hard", rules, NULL);
    const shutbox_strategy *seats[] = {hard};
    const shutbox_position *start;
    shutbox_game *game;
    bool equal;
    OK(shutbox_game_from_position(position, NULL, 0, &game));
    OK(shutbox_game_start(game, &start));
    OK(shutbox_play(game, seats, 1));
    OK(shutbox_position_equals(start, position, &equal));
    CHECK(equal);
    shutbox_game_free(game);
    shutbox_strategy_free(hard);
}

static void only_the_expert_has_a_skill(const shutbox_rules *rules) {
    shutbox_bot *bot;
    double skill;
    OK(shutbox_bot_new(SHUTBOX_LEVEL_HARD, rules, NULL, NULL, NULL, &bot));
    OK(shutbox_bot_skill(bot, &skill));
    CHECK(skill == -1);
    shutbox_bot_free(bot);
}

int main(void) {
    const shutbox_faces three = {2, {1, 2, 0, 0}};
    shutbox_rules *rules;
    shutbox_position *start, *rolled;
    OK(shutbox_rules_new(NULL, &rules));
    OK(shutbox_position_new(NULL, &start));
    OK(shutbox_position_roll(start, three, &rolled));
    sentences_live_as_long_as_their_explanation(rules, rolled);
    a_lent_start_stays_as_the_game_goes_on(rules, rolled);
    only_the_expert_has_a_skill(rules);
    shutbox_position_free(rolled);
    shutbox_position_free(start);
    shutbox_rules_free(rules);
    return 0;
}

//! The figures of an explanation, every claim of its sentences, and the grades.

use std::collections::{BTreeSet, HashMap};

use shutthebox::{Action, Advice, Advisor, Severity};

use crate::advisor::unsolved_games;
use crate::common::assert_close;
use crate::common::naive::{NaiveRules, without};
use crate::common::naive_game::{NaiveFormat, NaiveGame, Rounds, State};
use crate::common::random::Random;
use crate::matches::tiny_matches;

/// The chance that the next roll blocks, the chance to shut the box, and the mean score.
type Figures = [f64; 3];

/// Plays out the mover's turn as advised, with all else as it stands.
struct Turn<'a> {
    game: &'a NaiveGame,
    state: &'a State,
    advisor: &'a Advisor,
    known: HashMap<Vec<u8>, Figures>,
}

impl Turn<'_> {
    fn after_advice(&mut self, open: &[u8], roll: Option<&[u8]>) -> Figures {
        let position = self.game.position(&self.state.with_turn(open, roll));
        self.after(open, self.advisor.hint(&position).unwrap()[0].action)
    }

    fn after(&mut self, open: &[u8], action: Action) -> Figures {
        let Action::Roll(dice) = action else {
            return self.before_roll(without(open, &action.tiles().iter().collect::<Vec<_>>()));
        };
        let (rules, mut mean) = (&self.game.rules, [0.0; 3]);
        for (roll, chance) in rules.chances(dice) {
            let figures = if rules.is_blocked(open, &roll) {
                [1.0, 0.0, rules.score(open) as f64]
            } else {
                let [_, shut, score] = self.after_advice(open, Some(&roll));
                [0.0, shut, score]
            };
            mean.iter_mut().zip(figures).for_each(|(mean, figure)| *mean += chance * figure);
        }
        mean
    }

    fn before_roll(&mut self, open: Vec<u8>) -> Figures {
        if open.is_empty() {
            return [0.0, 1.0, 0.0];
        }
        if !self.known.contains_key(&open) {
            let figures = self.after_advice(&open, None);
            self.known.insert(open.clone(), figures);
        }
        self.known[&open]
    }
}

/// Calls `check` with the advice at every step of many games: solo and not, solved and not.
fn at_every_explanation(mut check: impl FnMut(&NaiveGame, &State, &Advisor, &[Advice])) {
    let seven = NaiveRules { tiles: (1..=7).collect(), ..NaiveRules::default() };
    let rounds = |players| NaiveFormat::Rounds(Rounds { count: Some(3), players, ..Rounds::default() });
    let formats = [NaiveFormat::Solo, NaiveFormat::DUEL, NaiveFormat::Duel { players: 3 }, rounds(2), rounds(5)];
    let larger = (0..20).map(|seed| (NaiveGame::new(seven.clone(), formats[seed % 5]), Random(seed as u64)));
    let solo = (0..60).map(Random).map(|mut it| (NaiveGame::new(it.naive_rules(5..=8), NaiveFormat::Solo), it));
    for (game, mut random) in larger.chain(solo).chain(tiny_matches(20)).chain(unsolved_games(20)) {
        let advisor = Advisor::new(game.built.0, game.built.1).unwrap();
        for state in random.states(&game) {
            check(&game, &state, &advisor, &advisor.explain(&game.position(&state)).unwrap());
        }
    }
}

#[test]
fn the_figures_are_those_of_playing_on_as_advised() {
    at_every_explanation(|game, state, advisor, advice| {
        let (position, mut turn) = (game.position(state), Turn { game, state, advisor, known: HashMap::new() });
        let hint = advisor.hint(&position).unwrap().into_iter().map(|it| (it.action, it.value, it.loss, it.best));
        assert!(hint.eq(advice.iter().map(|it| (it.action, it.value, it.loss, it.best))));
        for it in advice {
            let found = [it.block_probability, it.shut_probability, it.expected_score];
            for (found, expected) in found.into_iter().zip(turn.after(state.open(), it.action)) {
                assert_close(found, expected, 1e-12 * (1.0 + expected), &(position, it));
            }
        }
    });
}

/// Checks what a sentence says in favour of `first`, and returns those words without their figures.
fn check_claim<'a>(claim: &'a str, is_match: bool, first: &Advice, other: &Advice) -> &'a str {
    let (words, figures) = claim.split_once(" (").unwrap_or((claim, ""));
    let percent = |of: fn(&Advice) -> f64| format!("{:.1}% against {:.1}%)", 100.0 * of(first), 100.0 * of(other));
    let (is_true, true_figures) = match words {
        "the chance to win is higher" => (is_match && first.value > other.value, percent(|it| it.value)),
        "the next roll blocks less often" => {
            (first.block_probability < other.block_probability, percent(|it| it.block_probability))
        }
        "the box is shut more often" => {
            (first.shut_probability > other.shut_probability, percent(|it| it.shut_probability))
        }
        "the expected score is lower" => (
            first.expected_score < other.expected_score,
            format!("{:.2} against {:.2})", first.expected_score, other.expected_score),
        ),
        "the chance to win is a little higher" => {
            (is_match && first.value > other.value && first.value < other.value + 0.001, String::new())
        }
        "the expected score is a little lower" => {
            let gain = other.expected_score - first.expected_score;
            (gain > 0.0 && gain < 0.01, String::new())
        }
        "the scores that it leads to suit the standings better" => {
            (is_match && first.value > other.value, String::new())
        }
        _ => panic!("nothing checks the claim {claim:?}"),
    };
    assert!(is_true && figures == true_figures, "{claim}: {first:?} {other:?}");
    words
}

#[test]
fn every_claim_of_every_sentence_is_true() {
    let mut seen = BTreeSet::new();
    at_every_explanation(|game, _, _, advice| {
        let (rules, is_match) = (game.built.0, game.built.1.players() > 1);
        for (place, Advice { sentence, .. }) in advice.iter().enumerate() {
            let (first, better) = (&advice[0], rules.describe_action(advice[0].action));
            let Some(other) = advice.get(place.max(1)) else {
                assert_eq!(*sentence, format!("The only choice is to {better}."));
                continue;
            };
            let (worse, measure) =
                (rules.describe_action(other.action), if is_match { "chance to win" } else { "expected score" });
            let opening = match (first.value - other.value).abs() <= 1e-14 * first.value {
                true => format!("To {better} and to {worse} give the same {measure}"),
                false => format!("It is better to {better} than to {worse}: "),
            };
            let claims = sentence.strip_prefix(&opening).and_then(|it| it.strip_suffix('.')).expect(sentence);
            for claim in claims.trim_start_matches(", but with the first ").split_terminator(", and ") {
                seen.insert(check_claim(claim, is_match, first, other).to_owned());
            }
        }
    });
    assert!(seen.len() >= 6, "{seen:?}");
}

#[test]
fn the_grades_keep_to_their_documented_bounds() {
    let mut seen = BTreeSet::new();
    at_every_explanation(|game, _, _, advice| {
        let is_solo = game.built.1.players() == 1;
        let [mistake, blunder] = if is_solo {
            let scores: Vec<_> = game.rules.boxes().iter().map(|open| game.rules.score(open) as f64).collect();
            let turn = game.rules.solve(&scores, false).pop().unwrap();
            [0.05 * turn, 0.25 * turn]
        } else {
            [0.01, 0.05]
        };
        for it in advice {
            let bounds_passed = [it.loss > 0.0, it.loss >= mistake, it.loss >= blunder].into_iter().filter(|&it| it);
            let grade = bounds_passed.count();
            assert_eq!(
                it.severity,
                [Severity::Best, Severity::Slight, Severity::Mistake, Severity::Blunder][grade],
                "{it:?}"
            );
            seen.insert((is_solo, grade));
        }
    });
    assert_eq!(seen.len(), 8, "{seen:?}");
}

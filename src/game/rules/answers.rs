//! Rules of one's own: a table of what answers each roll, and the moves that it comes to.

use std::collections::{BTreeMap, BTreeSet};

use super::builder::RulesBuilder;
use super::moves::MOST_MOVES;
use super::preset::Preset;
use super::table::Rules;
use crate::base::error::{Error, ErrorCode, Result, refuse};
use crate::base::interned::{Interned, Interner};
use crate::base::reason::Reason;
use crate::game::dice::Faces;
use crate::game::options::{Answer, Check, Field, Kind, Value};
use crate::game::tiles::Tiles;

/// Over all rolls. `arithmetic` has 561 with twelve tiles.
const MOST_DIFFERENT_MOVES: usize = 4096;

static TABLES: Interner<AnswerTable> = Interner::new();

/// By the rising faces of a roll.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct AnswerTable(Vec<(Faces, RollAnswers)>);

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct RollAnswers {
    /// Sorted, and each once.
    given: Vec<Answer>,
    /// What those come to with the tiles of the rules, in canonical order.
    pub moves: Vec<Tiles>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Answers(pub Option<Interned<AnswerTable>>);

impl Field for Answers {
    const KIND: Kind = Kind::Answers;
    const MAY_BE_NONE: bool = true;

    fn value(self) -> Value {
        let entry =
            |(faces, row): &(Faces, RollAnswers)| (faces.iter().map(|&it| it.into()).collect(), row.given.clone());
        self.0.map_or(Value::None, |table| Value::Answers(table.get().0.iter().map(entry).collect()))
    }

    /// The moves depend on other options, so the table is made by [`Rules::settle_answers`].
    fn read(value: &Value, _: &Check<'_>) -> Result<Option<Self>> {
        Ok(matches!(value, Value::None | Value::Answers(_)).then_some(Self(None)))
    }
}

impl AnswerTable {
    fn bytes(&self) -> usize {
        // A list of tiles takes about as much again as its entry.
        let of_row = |row: &RollAnswers| 2 * size_of_val(&row.given[..]) + size_of_val(&row.moves[..]);
        size_of_val(&self.0[..]) + self.0.iter().map(|(_, row)| of_row(row)).sum::<usize>()
    }
}

impl RulesBuilder {
    /// For each of some rolls, given by its faces, what answers it. Any other roll keeps the answers of `moves`.
    ///
    /// ```
    /// use shutthebox::{Answer, Faces, Rules, Tiles};
    ///
    /// let any_one_tile = || (1..=9).map(|tile| Answer::Tiles(vec![tile]));
    /// let double = |face: i64| ([face, face], any_one_tile().chain([Answer::Total(2 * face)]));
    /// let rules = Rules::builder().answers((1..=6).map(double)).build()?;
    /// assert_eq!(*rules.legal_moves(Tiles::new([9])?, Faces::new([1, 1])?)?, [Tiles::new([9])?]);
    /// # Ok::<(), shutthebox::Error>(())
    /// ```
    pub fn answers(
        self,
        answers: impl IntoIterator<Item = (impl IntoIterator<Item: Into<i64>>, impl IntoIterator<Item = Answer>)>,
    ) -> Self {
        let entries = answers
            .into_iter()
            .map(|(faces, answers)| (faces.into_iter().map(Into::into).collect(), answers.into_iter().collect()));
        self.with("answers", Value::Answers(entries.collect()))
    }
}

impl Rules {
    /// The rolls that have answers of their own, each by its rising faces.
    pub fn answers(&self) -> Vec<(Faces, Vec<Answer>)> {
        self.own_rows().map(|(faces, row)| (*faces, row.given.clone())).collect()
    }

    /// Each roll that these dice can show, by its rising faces: what a table of [`answers`](Self::answers) may list.
    pub fn distinct_rolls(&self) -> Vec<Faces> {
        let counts = BTreeSet::from([self.fewest_dice(), self.dice]);
        counts.into_iter().flat_map(|dice| Faces::every(dice, self.sides)).filter(|it| it.is_sorted()).collect()
    }

    fn own_rows(&self) -> impl Iterator<Item = &'static (Faces, RollAnswers)> + use<> {
        self.answers.0.into_iter().flat_map(|table| &table.get().0)
    }

    /// None for a roll that keeps the answers of `moves`.
    #[inline]
    pub(super) fn own_row(&self, faces: Faces) -> Option<&'static RollAnswers> {
        let rows = &self.answers.0?.get().0;
        rows.binary_search_by_key(&faces.sorted(), |&(faces, _)| faces).ok().map(|at| &rows[at].1)
    }

    pub(super) fn settle_answers(&mut self, value: &Value) -> Result<()> {
        let Value::Answers(given) = value else { return Ok(()) };
        if given.is_empty() {
            return Ok(());
        }
        if self.back_row.is_some() {
            refuse!(InvalidRules, because OptionConflict("answers"), "answers go with one row of tiles, and not with a back_row");
        }
        let table = self.answer_table(given)?;
        let bytes = table.bytes();
        self.answers = Answers(Some(TABLES.intern(table, bytes)?));
        Ok(())
    }

    /// For a preset: these rules, with each roll answered as a function of its two faces says.
    pub(super) fn answered_by(self, answers: fn(i64, i64) -> Vec<Answer>) -> Self {
        let entry = |faces: Faces| {
            let [low, high] = [faces[0], faces[1]].map(i64::from);
            (vec![low, high], answers(low, high))
        };
        let given: Vec<_> = self.distinct_rolls().into_iter().map(entry).collect();
        let table = self.answer_table(&given).expect("the table of a preset is within the limits");
        Self { answers: Answers(Some(TABLES.intern_built_in(table, 0))), ..self }
    }

    fn answer_table(&self, given: &[(Vec<i64>, Vec<Answer>)]) -> Result<AnswerTable> {
        let (mut rows, mut all_moves) = (BTreeMap::new(), BTreeSet::<Tiles>::new());
        for (faces, answers) in given {
            let mut add_row = || {
                let (faces, row) = (self.listed_roll(faces)?, self.row_of(answers)?);
                all_moves.extend(&row.moves);
                if all_moves.len() > MOST_DIFFERENT_MOVES {
                    refuse!(InvalidRules, "the table comes to more than {MOST_DIFFERENT_MOVES} different moves");
                }
                if rows.insert(faces, row).is_some() {
                    refuse!(InvalidRules, "that roll is listed twice");
                }
                Ok(())
            };
            add_row().map_err(|error: Error| {
                let shown = &faces[..faces.len().min(usize::from(Faces::MAX_DICE) + 1)];
                let error = error.within(ErrorCode::InvalidRules, format_args!("answers to the roll {shown:?}"));
                error.because(Reason::OptionConflict, &["answers".into()])
            })?;
        }
        Ok(AnswerTable(rows.into_iter().collect()))
    }

    /// A single die may be listed even where it is never rolled, so that `one_die` can be changed on its own.
    fn listed_roll(&self, faces: &[i64]) -> Result<Faces> {
        let faces = Faces::new(faces.iter().copied())?.sorted();
        if ![1, self.dice].contains(&faces.dice()) {
            refuse!(InvalidRules, "these rules roll {} dice, not {}", self.dice, faces.dice());
        }
        self.check_sides(faces).map(|()| faces)
    }

    fn row_of(&self, answers: &[Answer]) -> Result<RollAnswers> {
        if answers.len() > MOST_MOVES {
            // Bindings cut an endless list short, so the length here may not be the caller's.
            refuse!(InvalidRules, "a roll may have up to {MOST_MOVES} answers, and this one has more");
        }
        let (mut given, mut moves) = (BTreeSet::new(), BTreeSet::new());
        let most_tiles = self.max_tiles.unwrap_or(Tiles::HIGHEST).into();
        for answer in answers {
            given.insert(match *answer {
                Answer::Total(..0) => refuse!(InvalidRules, "no tiles add up to {answer}"),
                // A difference of equal faces gives this. It is no move, and C writes a roll with no answers so.
                Answer::Total(0) => continue,
                Answer::Total(total) => {
                    add_sums(Tiles::NONE, self.tiles, total, most_tiles, &mut moves);
                    Answer::Total(total)
                }
                Answer::Tiles(ref tiles) if tiles.is_empty() => {
                    refuse!(InvalidRules, "a move shuts at least one tile; a roll with no answers blocks")
                }
                Answer::Tiles(ref tiles) => {
                    let tiles = Tiles::new(tiles.iter().copied())?;
                    moves.extend((tiles.is_subset(self.tiles) && tiles.len() <= most_tiles).then_some(tiles));
                    Answer::Tiles(tiles.iter().map(i64::from).collect())
                }
            });
            if moves.len() > MOST_MOVES {
                refuse!(InvalidRules, "they come to more than {MOST_MOVES} moves; max_tiles can cut them down");
            }
        }
        Ok(RollAnswers { given: given.into_iter().collect(), moves: moves.into_iter().collect() })
    }

    pub(super) fn own_answers_in_words(&self, faces: Faces) -> String {
        let (mut totals, mut lists) = (Vec::new(), Vec::new());
        for answer in self.own_row(faces).into_iter().flat_map(|row| &row.given) {
            match answer {
                Answer::Total(total) => totals.push(total.to_string()),
                Answer::Tiles(tiles) => lists.push(tiles.iter().map(i64::to_string).collect::<Vec<_>>().join("+")),
            }
        }
        match (totals.join(" or "), lists.join(" or ")) {
            (totals, lists) if totals.is_empty() && lists.is_empty() => "nothing".to_owned(),
            (totals, lists) if lists.is_empty() => format!("any tiles that add up to {totals}"),
            (totals, lists) if totals.is_empty() => format!("exactly {lists}"),
            (totals, lists) => format!("any tiles that add up to {totals}, or exactly {lists}"),
        }
    }

    /// `usual` tells what answers a roll that is not listed.
    pub(super) fn own_moves_in_words(&self, usual: &str) -> String {
        let has_answers_of = |preset| self.answers() == Self::preset(preset).answers();
        let mut parts = if has_answers_of(Preset::AnyFaces) {
            vec!["the tile of either die, both, or the tile of the total".to_owned()]
        } else if has_answers_of(Preset::Arithmetic) {
            vec!["any tiles that add up to the sum, difference, product or whole quotient of the faces".to_owned()]
        } else {
            self.own_rows().map(|&(faces, _)| format!("for {faces}, {}", self.own_answers_in_words(faces))).collect()
        };
        if self.distinct_rolls().into_iter().any(|faces| self.own_row(faces).is_none()) {
            parts.push(format!("for any other roll, {usual}"));
        }
        parts.extend(self.max_tiles.map(|most| format!("no more than {most} in one move")));
        parts.join("; ")
    }
}

/// Adds each way to extend `chosen` by at most `room` of the `others` that add up to `rest`. It stops past the limit.
fn add_sums(chosen: Tiles, others: Tiles, rest: i64, room: usize, moves: &mut BTreeSet<Tiles>) {
    let within_reach: i64 = others.iter().skip(others.len().saturating_sub(room)).map(i64::from).sum();
    if rest == 0 && !chosen.is_empty() {
        moves.insert(chosen);
    } else if (1..=within_reach).contains(&rest) && moves.len() <= MOST_MOVES {
        let highest = Tiles::single(others.highest());
        let lower = others.without(highest);
        add_sums(chosen.union(highest), lower, rest - i64::from(others.highest()), room - 1, moves);
        add_sums(chosen, lower, rest, room, moves);
    }
}

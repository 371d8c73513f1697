//! The model of one turn as plain arrays, for callers who play on an accelerator.

use super::observation::{Observation, Observed};
use super::task::Task;
use crate::base::error::{Result, refuse};
use crate::base::estimate::Estimate;
use crate::base::work::Work;
use crate::base::{memory, watch};
use crate::game::format::Format;
use crate::game::rules::{Outcome, Rules};
use crate::model::phase::PhaseNumber;
use crate::model::{Model, SHUT};

const MOST_BYTES: u64 = 1 << 30;
const BOXES_A_REPORT: usize = 256;

/// Every rule of a turn. Each list is an array whose last axis runs fastest.
///
/// A *box* is numbered as by [`Rules::index`], a *move* as a [`Task`]'s action, and a *roll* by its place in `rolls`.
/// *Dice* is 0 for one die and 1 for all of them, as the two actions that follow the moves are.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tables {
    /// Those of one die, if the rules ever allow it, and then those of all the dice.
    pub rolls: Vec<Outcome>,
    /// By box, roll and move: whether the move answers the roll.
    pub legal: Vec<bool>,
    /// By box and move: the box that the move leads to, or the same box if the move answers no roll there.
    pub next_box: Vec<i32>,
    /// By dice and roll.
    pub roll_probability: Vec<f64>,
    /// By box and dice. The shut box allows none.
    pub dice_allowed: Vec<bool>,
    /// By box.
    pub score: Vec<i64>,
    /// By box and tile: whether it is open. Every observation vector starts with this row.
    pub box_vector: Vec<bool>,
    /// By roll: the entries that follow those of the box, while that roll is to be answered.
    pub roll_vector: Vec<bool>,
}

impl Tables {
    /// The tables of these rules.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorCode::TooLarge), at once, if they would take more than 1 GiB or than there is.
    pub fn new(rules: Rules, work: &mut Work<'_>) -> Result<Self> {
        let task = Task::new(rules, Format::SOLO, 0, None)?;
        let mut tables = Self::with_room(&task.model)?;
        tables.add_rolls(&task)?;
        for open in 0..task.model.box_count() {
            tables.add_box(&task.model, open);
            if open % BOXES_A_REPORT == 0 {
                watch::check()?;
                work.report(open as f64 / task.model.box_count() as f64)?;
            }
        }
        Ok(tables)
    }

    fn with_room(model: &Model) -> Result<Self> {
        let (rolls, moves, tiles) = (model.odds().all().len(), model.move_count(), model.rules().tiles().len());
        let (boxes, bytes_a_box) =
            (model.box_count() as u64, (rolls + size_of::<i32>()) * moves + 2 + size_of::<i64>() + tiles);
        let bytes = boxes * bytes_a_box as u64;
        if bytes > MOST_BYTES {
            refuse!(
                TooLarge,
                "the tables of these rules would take {} MiB, above the limit of {}; the native environments take any rules",
                bytes.div_ceil(1 << 20),
                MOST_BYTES >> 20
            );
        }
        Estimate::of_list(boxes, bytes_a_box).check_memory()?;
        Ok(Self {
            legal: memory::with_room(boxes * (rolls * moves) as u64)?,
            next_box: memory::with_room(boxes * moves as u64)?,
            dice_allowed: memory::with_room(boxes * 2)?,
            score: memory::with_room(boxes)?,
            box_vector: memory::with_room(boxes * tiles as u64)?,
            ..Self::default()
        })
    }

    fn add_rolls(&mut self, task: &Task) -> Result<()> {
        self.rolls = task.model.odds().all().to_vec();
        for dice in dice_by_action(&task.model) {
            let chance = |roll: &Outcome| if Some(roll.faces.dice()) == dice { roll.probability } else { 0.0 };
            self.roll_probability.extend(self.rolls.iter().map(chance));
        }
        for roll in 0..self.rolls.len() {
            let observed = Observed { phase: task.layout.place_of(PhaseNumber::rolled(roll)), ..Observed::default() };
            let vector = task.to_vector(Observation::Index(task.index_of(&observed)))?;
            // A solo vector is the box, the roll, and one entry that tells whether the game is over.
            let of_roll = &vector[task.rules().tiles().len()..vector.len() - 1];
            self.roll_vector.extend(of_roll.iter().map(|&entry| entry == 1));
        }
        Ok(())
    }

    fn add_box(&mut self, model: &Model, open: usize) {
        let (moves, first_next_box) = (model.move_count(), self.next_box.len());
        self.next_box.resize(first_next_box + moves, open as i32);
        for roll in 0..self.rolls.len() {
            let first_legal = self.legal.len();
            self.legal.resize(first_legal + moves, false);
            for number in model.legal(open, PhaseNumber::rolled(roll)).iter() {
                self.legal[first_legal + number] = true;
                self.next_box[first_next_box + number] = model.after(open, number) as i32;
            }
        }
        let is_allowed = |dice: u8| open != SHUT && model.dice(open).contains(&dice);
        self.dice_allowed.extend(dice_by_action(model).map(|dice| dice.is_some_and(is_allowed)));
        self.score.push(model.score(open) as i64);
        let tiles = model.tiles(open);
        self.box_vector.extend(model.rules().tiles().iter().map(|tile| tiles.contains(tile)));
    }
}

/// How many dice each of the two actions rolls. Under rules with a single die, the second is not in use.
fn dice_by_action(model: &Model) -> [Option<u8>; 2] {
    let all = model.rules().dice();
    [Some(1), (all > 1).then_some(all)]
}

impl Task {
    /// The highest total that a seat can have, which those who play by [`Tables`] must make room for.
    #[doc(hidden)]
    pub const fn highest_total(&self) -> u64 {
        self.layout.highest_total
    }
}

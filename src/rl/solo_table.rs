//! Solo environments on small boxes, run from tables that are derived from the task.

use super::task::Task;
use super::view::{Moment, View};
use crate::action::Action;
use crate::dice::Faces;
use crate::error::Result;
use crate::position::Position;
use crate::stream::Stream;

const MOST_TILES: usize = 12;
const MOST_ROLLS: usize = 64;
/// The widest row that is written with a few whole vectors.
const WIDEST: usize = 128;
/// Marks a next moment that uses up a roll.
const ROLLED: u8 = 1 << 7;

/// Where an environment is: the index of its box and the number of its moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    pub open: u16,
    pub moment: u8,
}

/// One environment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    pub dice: Stream,
    pub rolls: u32,
    pub spot: Spot,
}

/// Rows of bits for every state, each the AND of a row for its box and one for its moment. That fits in cache.
#[derive(Debug)]
pub(super) struct Rows {
    width: usize,
    stride: usize,
    by_box: Vec<i8>,
    by_moment: Vec<i8>,
}

#[derive(Debug)]
pub(super) struct SoloTable {
    cells: usize,
    moments: usize,
    over: u8,
    full: usize,
    /// For each action, the bits of the box that it flips and the first row of its part of `next`.
    effects: Vec<(u16, u16)>,
    /// The next moment, by what was done (a move, one die, all dice, pass), the box, and the roll that the dice have in
    /// store.
    next: Vec<u8>,
    /// By the box, the reward for going on and for ending.
    rewards: Vec<[f64; 2]>,
    /// The legal actions of state s are at `legal[starts[s]..starts[s + 1]]`.
    starts: Vec<u32>,
    legal: Vec<u8>,
    pub vectors: Rows,
    pub masks: Rows,
}

impl SoloTable {
    /// None if the task is no solo game, or its tables would be too large to pay.
    pub fn new(task: &Task) -> Result<Option<Self>> {
        let rules = *task.rules();
        let rolls: Vec<_> = Faces::every(rules.dice(), rules.sides()).collect();
        let small = rules.tiles().len() <= MOST_TILES && rolls.len() <= MOST_ROLLS && task.action_count() <= WIDEST;
        if task.format().players() > 1 || !small {
            return Ok(None);
        }
        let (boxes, moments) = (rules.box_count(), task.moment_count());
        let mut table = Self {
            cells: rolls.len(),
            moments,
            over: task.moment_number(Moment::Over(0)) as u8,
            full: boxes - 1,
            effects: Vec::new(),
            next: Vec::new(),
            rewards: rules.boxes().map(|open| [0.0, task.pay(open, 0)]).collect(),
            starts: vec![0],
            legal: Vec::new(),
            vectors: Rows::new(task.observation_size(), boxes, moments),
            masks: Rows::new(task.action_count(), boxes, moments),
        };
        for number in 0..task.action_count() {
            table.effects.push(match task.action(number as i64)? {
                Some(Action::Shut(tiles)) => (tiles.index_in(rules.tiles()) as u16, 0),
                _ => (0, ((number + 3 - task.pass()) * boxes) as u16),
            });
        }
        for done in 0..4 {
            for open in rules.boxes() {
                let position = task.start.with_open(open);
                let dice = match (done, position.dice_options()) {
                    _ if open.is_empty() || done == 3 => Err(table.over),
                    (0, &[only]) => Ok(only),
                    (0, _) => Err(0),
                    _ => Ok(if done == 1 { 1 } else { rules.dice() }),
                };
                table.next.extend(rolls.iter().map(|faces| {
                    let moment = dice.map(|dice| position.after_roll(faces.first(dice)).faces());
                    let moment =
                        moment.map(|faces| faces.map_or(table.over, |it| task.moment_number(task.rolled(it)) as u8));
                    moment.map_or_else(|moment| moment, |moment| moment | ROLLED)
                }));
            }
        }
        table.add_states(task)?;
        Ok(Some(table))
    }

    fn add_states(&mut self, task: &Task) -> Result<()> {
        let mut vector = vec![0; task.observation_size()];
        for (open, moment) in (0..=self.full).flat_map(|open| (0..self.moments).map(move |moment| (open, moment))) {
            let view = Self::view(task, Spot { open: open as u16, moment: moment as u8 });
            let legal = match view.moment {
                Moment::Over(_) => vec![task.pass()],
                _ => task.position(&view).map_or(Ok(Vec::new()), |position| task.legal(&position))?,
            };
            if !legal.is_empty() {
                task.write_vector(&view, &mut vector);
                (0..vector.len()).filter(|&at| vector[at] == 1).for_each(|at| self.vectors.set(open, moment, at));
                legal.iter().for_each(|&number| self.masks.set(open, moment, number));
            }
            self.legal.extend(legal.iter().map(|&number| number as u8));
            self.starts.push(self.legal.len() as u32);
        }
        Ok(())
    }

    pub fn view(task: &Task, spot: Spot) -> View {
        let mut view = task.blank();
        (view.open, view.moment) = (task.rules().tiles().subset(spot.open.into()), task.moment(spot.moment.into()));
        view
    }

    pub fn position(&self, task: &Task, spot: Spot) -> Result<Position> {
        let view = Self::view(task, spot);
        if spot.moment == self.over { Ok(task.start.with_open(view.open).after_turn()) } else { task.position(&view) }
    }

    #[inline]
    pub fn state(&self, spot: Spot) -> usize {
        usize::from(spot.open) * self.moments + usize::from(spot.moment)
    }

    /// The spot with this state number, if an environment can be there.
    pub fn spot(&self, state: usize) -> Option<Spot> {
        let spot = Spot { open: (state / self.moments) as u16, moment: (state % self.moments) as u8 };
        self.starts.get(state..).is_some_and(|starts| matches!(starts, [from, to, ..] if from < to)).then_some(spot)
    }

    #[inline]
    pub fn start(&self, dice: Stream) -> Lane {
        let next = self.next[self.full * self.cells + dice.below(0, self.cells)];
        Lane { dice, rolls: (next / ROLLED).into(), spot: Spot { open: self.full as u16, moment: next % ROLLED } }
    }

    #[inline]
    pub fn is_legal(&self, spot: Spot, action: i64) -> bool {
        // A move is legal if it answers the roll and its tiles are open. This reads less memory than the mask does.
        let Some(&(tiles, first_row)) = self.effects.get(usize::try_from(action).unwrap_or(usize::MAX)) else {
            return false;
        };
        let offered = self.masks.by_moment[usize::from(spot.moment) * self.masks.stride + action as usize] != 0;
        offered & (tiles & !spot.open == 0) && (first_row == 0 || self.masks.get(spot, action as usize))
    }

    /// Takes a legal action, and returns the reward and whether the episode has ended. No branch depends on the dice.
    #[inline]
    fn step(&self, lane: &mut Lane, action: usize) -> (f64, bool) {
        let (flipped, first_row) = self.effects[action];
        let open = lane.spot.open ^ flipped;
        let next =
            self.next[usize::from(first_row + open) * self.cells + lane.dice.below(lane.rolls.into(), self.cells)];
        let spot = Spot { open, moment: next % ROLLED };
        (lane.spot, lane.rolls) = (spot, lane.rolls + u32::from(next / ROLLED));
        let ended = spot.moment == self.over;
        (self.rewards[usize::from(open)][usize::from(ended)], ended)
    }

    /// Steps environments up to the first that has ended or whose action is illegal, and returns how many.
    ///
    /// A function of its own, so that the compiler knows that no store changes the table.
    #[inline(never)]
    pub fn step_while_plain(
        &self,
        lanes: &mut [Lane],
        actions: &[i64],
        rewards: &mut [f64],
        ended: &mut [bool],
    ) -> usize {
        for (env, (((lane, &action), reward), ended)) in
            lanes.iter_mut().zip(actions).zip(rewards).zip(ended).enumerate()
        {
            if *ended || !self.is_legal(lane.spot, action) {
                return env;
            }
            (*reward, *ended) = self.step(lane, action as usize);
        }
        lanes.len()
    }

    #[inline]
    pub fn legal(&self, spot: Spot) -> &[u8] {
        let state = self.state(spot);
        &self.legal[self.starts[state] as usize..self.starts[state + 1] as usize]
    }
}

impl Rows {
    fn new(width: usize, boxes: usize, moments: usize) -> Self {
        let stride = width.next_multiple_of(16).max(32);
        Self { width, stride, by_box: vec![0; boxes * stride], by_moment: vec![0; moments * stride] }
    }

    fn set(&mut self, open: usize, moment: usize, at: usize) {
        (self.by_box[open * self.stride + at], self.by_moment[moment * self.stride + at]) = (1, 1);
    }

    #[inline]
    fn get(&self, spot: Spot, at: usize) -> bool {
        self.by_box[usize::from(spot.open) * self.stride + at]
            & self.by_moment[usize::from(spot.moment) * self.stride + at]
            != 0
    }

    pub fn write(&self, lanes: &[Lane], rows: &mut [i8]) {
        match self.stride {
            32 => self.write_padded::<32>(lanes, rows),
            48 => self.write_padded::<48>(lanes, rows),
            64 => self.write_padded::<64>(lanes, rows),
            80 => self.write_padded::<80>(lanes, rows),
            96 => self.write_padded::<96>(lanes, rows),
            112 => self.write_padded::<112>(lanes, rows),
            _ => self.write_padded::<WIDEST>(lanes, rows),
        }
    }

    /// A row is written with its padding, which the next row overwrites: a fixed size needs no call to copy.
    fn write_padded<const STRIDE: usize>(&self, lanes: &[Lane], rows: &mut [i8]) {
        let (by_box, by_moment) = (self.by_box.as_chunks::<STRIDE>().0, self.by_moment.as_chunks::<STRIDE>().0);
        let (width, with_room) = (self.width, (rows.len() + self.width).saturating_sub(STRIDE) / self.width);
        for (env, Lane { spot, .. }) in lanes[..with_room].iter().enumerate() {
            let padded = &mut rows[env * width..][..STRIDE];
            write_and(padded, &by_box[usize::from(spot.open)], &by_moment[usize::from(spot.moment)]);
        }
        for (Lane { spot, .. }, row) in lanes.iter().zip(rows.chunks_mut(width)).skip(with_room) {
            (0..).zip(row).for_each(|(at, bit)| *bit = self.get(*spot, at).into());
        }
    }
}

#[inline(always)]
fn write_and(row: &mut [i8], left: &[i8], right: &[i8]) {
    // Copied out in vectors: in place, the compiler fears overlap and goes byte by byte.
    for ((bits, left), right) in row.as_chunks_mut::<16>().0.iter_mut().zip(left.as_chunks().0).zip(right.as_chunks().0)
    {
        let (mut both, right): ([i8; 16], [i8; 16]) = (*left, *right);
        (0..16).for_each(|at| both[at] &= right[at]);
        *bits = both;
    }
}

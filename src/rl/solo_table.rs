//! Solo environments on small boxes, run from tables that are derived from the task.

use super::rows::{Lane, Rows, Spot, WIDEST};
use super::task::Task;
use super::view::{Moment, View};
use crate::action::Action;
use crate::dice::Faces;
use crate::error::Result;
use crate::position::Position;
use crate::stream::Stream;

const MOST_TILES: usize = 12;
const MOST_ROLLS: usize = 64;
/// Marks a next moment that uses up a roll.
const ROLLED: u8 = 1 << 7;

/// What an action does at a moment. It is legal if the tiles that it needs are open.
#[derive(Clone, Copy, Debug)]
struct Effect {
    tiles: u16,
    /// Where its part of `next` starts.
    first_row: u16,
}

const NEVER_LEGAL: Effect = Effect { tiles: u16::MAX, first_row: 0 };

#[derive(Debug)]
pub(super) struct SoloTable {
    cells: usize,
    moments: usize,
    over: u8,
    full: usize,
    /// By the moment and the action.
    effects: Vec<[Effect; WIDEST]>,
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
        let small = rules.tiles().len() <= MOST_TILES && rolls.len() <= MOST_ROLLS && task.num_actions() < WIDEST;
        if task.format().players() > 1 || !small {
            return Ok(None);
        }
        let (boxes, moments) = (rules.box_count(), task.moment_count());
        let mut table = Self {
            cells: rolls.len(),
            moments,
            over: task.moment_number(Moment::Over(0)) as u8,
            full: boxes - 1,
            effects: vec![[NEVER_LEGAL; WIDEST]; moments],
            next: Vec::new(),
            rewards: rules.boxes().map(|open| [0.0, task.pay(open, 0)]).collect(),
            starts: vec![0],
            legal: Vec::new(),
            vectors: Rows::new(task.observation_size(), boxes, moments),
            masks: Rows::new(task.num_actions(), boxes, moments),
        };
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
                Moment::Over(_) => vec![task.pass_action()],
                _ => task.position(&view).map_or(Ok(Vec::new()), |position| task.legal(&position))?,
            };
            if !legal.is_empty() {
                task.write_view(&view, &mut vector);
                (0..vector.len()).filter(|&at| vector[at] == 1).for_each(|at| self.vectors.set(open, moment, at));
            }
            for &number in &legal {
                self.masks.set(open, moment, number as usize);
                self.effects[moment][number as usize] = match task.to_action(number)? {
                    Some(Action::Shut(tiles)) => {
                        Effect { tiles: tiles.index_in(task.rules().tiles()) as u16, first_row: 0 }
                    }
                    _ => Effect {
                        tiles: 0,
                        first_row: (number + 3 - task.pass_action()) as u16 * (self.full + 1) as u16,
                    },
                };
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

    /// What `action` does, if it is legal.
    #[inline]
    fn effect(&self, spot: Spot, action: i64) -> Option<Effect> {
        let effect = self.effects[usize::from(spot.moment)][(action as u64).min(WIDEST as u64 - 1) as usize];
        (effect.tiles & !spot.open == 0).then_some(effect)
    }

    #[inline]
    pub fn is_legal(&self, spot: Spot, action: i64) -> bool {
        self.effect(spot, action).is_some()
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
            let Some(Effect { tiles, first_row }) = self.effect(lane.spot, action).filter(|_| !*ended) else {
                return env;
            };
            // No branch depends on the dice.
            let open = lane.spot.open ^ tiles;
            let next =
                self.next[usize::from(first_row + open) * self.cells + lane.dice.below(lane.rolls.into(), self.cells)];
            (lane.spot, lane.rolls) = (Spot { open, moment: next % ROLLED }, lane.rolls + u32::from(next / ROLLED));
            *ended = next % ROLLED == self.over;
            *reward = self.rewards[usize::from(open)][usize::from(*ended)];
        }
        lanes.len()
    }

    #[inline(never)]
    pub fn sample(&self, lanes: &[Lane], draws: Stream, actions: &mut [i64]) {
        let pick = |env: usize, lane: &Lane| {
            let [from, to] = self.starts[self.state(lane.spot)..][..2] else { return 0 };
            self.legal[from as usize + draws.half_below(env as u64, to - from)].into()
        };
        // In pairs, which share a word.
        let ((pairs, last), lane_pairs) = (actions.as_chunks_mut::<2>(), lanes.as_chunks::<2>().0);
        for (pair, (actions, [first, second])) in pairs.iter_mut().zip(lane_pairs).enumerate() {
            *actions = [pick(2 * pair, first), pick(2 * pair + 1, second)];
        }
        last.iter_mut().zip(lanes.last()).for_each(|(action, lane)| *action = pick(lanes.len() - 1, lane));
    }
}

//! A task's states one by one, and a solo task as an explicit decision process.

use super::task::Task;
use crate::action::Action;
use crate::error::{Result, refuse};
use crate::format::FormatKind;
use crate::position::Position;
use crate::solver::Standings;
use crate::tiles::Tiles;

const MOST_MDP_TILES: usize = 14;

/// A solo task as sparse lists, in its own state and action numbers.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mdp {
    /// Each state that an episode can start in, with its probability.
    pub start: Vec<(i64, f64)>,
    /// What each legal action leads to, from each state that can be reached.
    pub transitions: Vec<Transition>,
}

/// One way that an action can go.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// From where.
    pub state: i64,
    /// By which action.
    pub action: i64,
    /// To where.
    pub next_state: i64,
    /// How likely that is, given the state and the action.
    pub probability: f64,
    /// What it pays.
    pub reward: f64,
    /// Whether it ends the episode.
    pub done: bool,
}

impl Task {
    /// The whole decision process of a solo task.
    ///
    /// # Errors
    /// [`InvalidFormat`](crate::ErrorCode::InvalidFormat) for a match; [`TooLarge`](crate::ErrorCode::TooLarge) above
    /// 14 tiles.
    pub fn mdp(&self) -> Result<Mdp> {
        if self.format().players() > 1 {
            refuse!(InvalidFormat, "the transitions are listed for solo only");
        }
        if self.rules().tiles().len() > MOST_MDP_TILES {
            refuse!(
                TooLarge,
                "the transitions are listed for up to {MOST_MDP_TILES} tiles; the optimal values cover more"
            );
        }
        let mut transitions = Vec::new();
        let mut add = |from: &Position, action: Option<Action>, to: Vec<(i64, Position, f64)>| {
            let (state, action) =
                (self.index_of(&self.view(from)?), action.map_or(Ok(self.pass_action()), |it| self.to_number(it))?);
            for (next_state, next, probability) in to {
                transitions.push(Transition {
                    state,
                    action,
                    next_state,
                    probability,
                    reward: self.payoff(&next)?,
                    done: next.is_over(),
                });
            }
            Ok(())
        };
        let start = self.arrivals(&self.start, None)?;
        if let Some(&(state, blocked, _)) = start.iter().find(|(_, position, _)| position.is_over()) {
            add(&blocked, None, vec![(state, blocked, 1.0)])?;
        }
        self.visit_decisions(&mut |position| {
            position.actions().into_iter().try_for_each(|action| match action {
                Action::Roll(dice) => add(position, Some(action), self.arrivals(position, Some(dice))?),
                Action::Shut(tiles) => add(position, Some(action), self.arrivals(&position.after_shut(tiles), None)?),
            })
        })?;
        Ok(Mdp { start: start.into_iter().map(|(state, _, probability)| (state, probability)).collect(), transitions })
    }

    /// The states that the agent meets next, from a solo position before a roll of `dice` or of the only choice.
    fn arrivals(&self, position: &Position, dice: Option<u8>) -> Result<Vec<(i64, Position, f64)>> {
        let ((Some(dice), _) | (None, &[dice])) = (dice, position.dice_options()) else {
            return Ok(vec![(self.index_of(&self.view(position)?), *position, 1.0)]);
        };
        let mut arrivals: Vec<(i64, Position, f64)> = Vec::new();
        for outcome in self.odds.of(dice) {
            let next = position.after_roll(outcome.faces);
            let state = self.index_of(&self.view(&next)?);
            match arrivals.iter_mut().find(|(known, ..)| *known == state) {
                Some((.., probability)) => *probability += outcome.probability,
                None => arrivals.push((state, next, outcome.probability)),
            }
        }
        Ok(arrivals)
    }

    /// Visits one position for each state in which the agent decides: every box that play can lead to, with every lead
    /// that the turns so far allow or every such box of the other player.
    pub(super) fn visit_decisions(&self, visit: &mut dyn FnMut(&Position) -> Result<()>) -> Result<()> {
        let boxes = self.reachable_boxes();
        let mut situations = Vec::new();
        match self.format().kind() {
            FormatKind::Solo => situations.push(self.start),
            FormatKind::Duel => {
                let others =
                    boxes.iter().flat_map(|&other| [(other, false), (other, true)]).chain([(Tiles::NONE, true)]);
                situations
                    .extend(others.map(|(other, finished)| self.start.in_duel(self.seat, other, other, finished)));
            }
            FormatKind::Rounds => {
                let standings = Standings::new(*self.rules(), self.format(), true);
                for turn in (usize::from(self.seat)..standings.turns()).step_by(2) {
                    situations.extend((0..standings.count(turn)).map(|place| standings.position(turn, place)));
                }
            }
        }
        for position in situations.iter().flat_map(|situation| boxes.iter().map(|&open| situation.with_open(open))) {
            let options = position.dice_options();
            if options.len() > 1 {
                visit(&position)?;
            }
            let mut seen = [false; 256];
            for outcome in options.iter().flat_map(|&dice| self.odds.of(dice)) {
                let is_new = !std::mem::replace(&mut seen[self.moment_number(self.rolled(outcome.faces))], true);
                if is_new && !self.rules().is_blocked(position.open(), outcome.faces) {
                    visit(&position.after_roll(outcome.faces))?;
                }
            }
        }
        Ok(())
    }

    /// Every box with an open tile that some rolls and moves lead to.
    fn reachable_boxes(&self) -> Vec<Tiles> {
        let (rules, mut reached, mut boxes) = (self.rules(), vec![false; self.rules().box_count()], Vec::new());
        for (index, open) in rules.boxes().enumerate().skip(1).rev() {
            if reached[index] || open == rules.tiles() {
                boxes.push(open);
                let outcomes = rules.dice_for(open).iter().flat_map(|&dice| self.odds.of(dice));
                let moves = outcomes.flat_map(|outcome| rules.answers(open, outcome.faces));
                moves.for_each(|tiles| reached[open.without(tiles).index_in(rules.tiles())] = true);
            }
        }
        boxes
    }
}

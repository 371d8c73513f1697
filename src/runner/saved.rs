//! Games taken out of a runner and put back: to undo a step that failed, or to move to another process.

use serde::{Deserialize, Serialize};

use super::Runner;
use super::games::{Games, Origin, Slot};
use super::set_up::MOST_ROLLS_SKIPPED;
use crate::error::Result;
use crate::flow::Turn;
use crate::game::Game;
use crate::graph::{Menu, Menus, Stage, with_menus};
use crate::memory::with_room;
use crate::position::Position;
use crate::stream::Stream;

/// More than any game has, and far enough from an overflow for any game to go on.
const MOST_ROLLS: u16 = MOST_ROLLS_SKIPPED + 10_000;

/// Some games of a runner. It holds nothing that depends on the form of the graph.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    games: Vec<SavedGame>,
    totals: Vec<u64>,
    boxes: Vec<u32>,
}

/// Its place and origin; the mover's box and stage; the turn; the rolls, and those of them that blocked.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct SavedGame(usize, Origin, u32, Stage, Turn, u16, u16);

impl Runner {
    pub fn save(&self, games: impl ExactSizeIterator<Item = usize>) -> Result<Saved> {
        let Games { slots, totals, boxes, .. } = &self.games;
        let room = |all: usize| (games.len() * (all / slots.len())) as u64;
        let mut saved = Saved {
            games: with_room(room(slots.len()))?,
            totals: with_room(room(totals.len()))?,
            boxes: with_room(room(boxes.len()))?,
        };
        self.save_into(&mut saved, games);
        Ok(saved)
    }

    pub fn save_into(&self, saved: &mut Saved, games: impl Iterator<Item = usize>) {
        let Games { slots, origins, totals, boxes, .. } = &self.games;
        for game in games {
            let (Slot { open, stage, turn, rolls, blocks, .. }, seats) = (slots[game], Games::seats(self.flow(), game));
            saved.games.push(SavedGame(game, origins[game], open, stage, turn, rolls, blocks));
            saved.boxes.extend(boxes.get(seats.clone()).unwrap_or_default());
            saved.totals.extend(totals.get(seats).unwrap_or_default());
        }
    }

    /// Puts back what this runner has saved.
    pub fn restore(&mut self, saved: &Saved) {
        let flow = self.flow();
        for (at, &SavedGame(game, origin, open, stage, turn, rolls, blocks)) in saved.games.iter().enumerate() {
            let (dice, menu) = (
                Stream::dice(origin.seed).branch(origin.index),
                with_menus!(self.graph, menus => menus.menu(open as usize, stage)),
            );
            self.games.slots[game] = Slot { dice, open, menu, rolls, blocks, turn, stage };
            self.games.origins[game] = origin;
            let (from, to) = (Games::seats(flow, at), Games::seats(flow, game));
            if let Some(boxes) = saved.boxes.get(from.clone()) {
                self.games.boxes[to.clone()].copy_from_slice(boxes);
            }
            if let Some(totals) = saved.totals.get(from) {
                self.games.totals[to].copy_from_slice(totals);
            }
        }
    }

    /// A runner like this one with games from elsewhere, if they are all of its games and each could have been played.
    pub fn with_games(&self, saved: &Saved) -> Option<Self> {
        let (games, graph) = (&self.games, &self.graph);
        let in_range = |(at, &SavedGame(game, origin, open, stage, turn, rolls, blocks)): (usize, &SavedGame)| {
            let unanswered = u16::from(stage.outcome().is_some());
            (game == at && origin.index <= Game::MAX_INDEX && turn.player < self.flow().players() && turn.round() > 0)
                && (turn.round() <= self.flow().rounds() && (open as usize) < graph.len())
                && (stage.index() < graph.stage_count()
                    && rolls <= MOST_ROLLS
                    && blocks.saturating_add(unanswered) <= rolls)
        };
        let fits = [saved.games.len(), saved.totals.len(), saved.boxes.len()]
            == [games.slots.len(), games.totals.len(), games.boxes.len()];
        if !fits
            || !saved.games.iter().enumerate().all(in_range)
            || saved.boxes.iter().any(|&it| it as usize >= graph.len())
        {
            return None;
        }
        let mut runner = self.clone();
        runner.restore(saved);
        (0..saved.games.len()).all(|game| runner.is_at_rest(game)).then_some(runner)
    }

    /// Whether a game is at a valid position, and waits for a decision or is over.
    fn is_at_rest(&self, game: usize) -> bool {
        let (Slot { open, stage, menu, .. }, at) = (self.games.slots[game], self.position(game));
        let rebuilt = Position::builder(*at.rules(), at.format()).player(at.player()).round(at.round());
        let rebuilt = rebuilt
            .boxes(at.boxes())
            .finished(at.finished())
            .knocked_out(at.knocked_out())
            .scores(at.scores().to_vec());
        let waits = match stage {
            Stage::OVER => at.is_over(),
            Stage::UNDECIDED => at.dice_options().len() > 1,
            _ => {
                menu != Menu::BLOCKED
                    && at
                        .faces()
                        .map(|faces| self.graph.odds().place(faces))
                        .is_some_and(|it| Some(it) == stage.outcome())
            }
        };
        let boxes_agree = !at.is_over()
            || self
                .games
                .boxes
                .get(Games::seats(self.flow(), game))
                .is_none_or(|it| it[usize::from(at.player())] == open);
        boxes_agree && waits && at.faces().into_iter().fold(rebuilt, |it, faces| it.faces(faces)).build() == Ok(at)
    }
}

//! Starting a game from a position that the caller has set up.

use super::{Games, Player, Runner, Slot};
use crate::compiled::Compiled;
use crate::dice::Faces;
use crate::error::{Result, refuse};
use crate::graph::{Menus, Stage, with_menus};
use crate::position::Position;

/// Even the rarest roll fails to come up so often with a chance of only 1e-13.
pub(super) const MOST_ROLLS_SKIPPED: u16 = 40_000;

impl Runner {
    /// Brings `game` to rest from a position that is not over, with its own dice from the first on.
    ///
    /// # Errors
    /// As [`settle`](Self::settle).
    pub fn set_up(&mut self, game: usize, at: &Position, rival: Option<Player<'_>>) -> Result<()> {
        let (graph, flow, dice) = (&self.graph, self.flow(), self.games.slots[game].dice);
        // A game keeps no faces, so a roll that waits is the first of its dice to show them. All before it are lost.
        let shows = |faces: Faces| {
            (0..MOST_ROLLS_SKIPPED).find(|&roll| dice.faces(roll.into(), faces.dice(), graph.rules().sides()) == faces)
        };
        let (stage, rolls, blocks) = match at.faces().map(|faces| (faces, shows(faces))) {
            None => (Stage::UNDECIDED, 0, 0),
            Some((faces, Some(skipped))) => (Stage::rolled(graph.odds().place(faces)), skipped + 1, skipped),
            Some((faces, None)) => refuse!(InvalidPosition, "these dice never show {faces}; take another seed"),
        };
        let open = graph.number(at.open());
        let menu = with_menus!(graph, menus => menus.menu(open, stage));
        self.games.slots[game] = Slot { dice, open: open as u32, menu, rolls, blocks, turn: at.turn(), stage };
        if let Some(totals) = self.games.totals.get_mut(Games::seats(flow, game)) {
            totals.copy_from_slice(at.scores());
        }
        let boxes = self.games.boxes.get_mut(Games::seats(flow, game)).unwrap_or_default();
        (0..).zip(boxes).for_each(|(seat, open)| *open = graph.number(at.box_of(seat)) as u32);

        // Tables are for turns that start from the full box.
        let rival = rival.map(|it| Player { compiled: &Compiled::Nothing, ..it });
        if stage == Stage::UNDECIDED {
            self.queues.pending.push(game);
        } else if let Some(rival) = rival.filter(|it| it.seats.contains(at.player())) {
            self.moving.clear();
            self.moving.push(game);
            self.decide(rival.strategy)?;
            self.end_turns();
        }
        self.settle(rival.as_slice(), |_, _| {})
    }
}

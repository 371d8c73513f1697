//! An observation as a vector of bits.
//!
//! ```text
//!          |<------------- the phase -------------->|
//! | box    | total | faces | over | won, lost | seat | other box | other finished |    in a duel, for each rival
//!                                                    | round | ahead | behind | ...    in rounds, for each rival
//!                                                      ... | own total | out |      with a limit; in a knockout
//! ```

use std::sync::Arc;

use super::bits::{Packer, WIDE, write_packed, write_wide};
use super::observation::{Layout, Observation, Observed, Shown};
use super::task::Task;
use crate::base::error::{Result, refuse};
use crate::base::work::Instructions;
use crate::game::format::Format;
use crate::game::position::Position;
use crate::game::rules::Outcome;
use crate::model::Model;
use crate::model::legal::Menu;
use crate::model::phase::PhaseNumber;
use crate::model::state::State;

/// How wide the fields of a task's vectors are, and the bits of those that are looked up.
#[derive(Clone, Debug)]
pub(super) struct Fields {
    box_bits: usize,
    phase_bits: usize,
    lead_bits: usize,
    /// The bit of seat 0 among those of the phase, or none in a solo game.
    first_seat: u64,
    /// By the place of a phase: its bits, or all ones if it is not in use.
    phases: Vec<u64>,
    /// By the number of a box: a bit for each open tile. It is empty if those are the number itself, as with one row.
    boxes: Arc<[u32]>,
}

impl Fields {
    pub fn new(model: &Model, format: Format, layout: &Layout) -> Self {
        let (rules, sides) = (model.rules(), usize::from(model.rules().sides()));
        let (box_bits, total_bits) = (rules.tiles().len(), usize::from(rules.dice()) * sides);
        let roll_bits = if rules.faces_matter() { 2 * total_bits } else { total_bits };
        let (end_bits, seat_bits) = if format.players() == 1 { (1, 0) } else { (3, format.players().into()) };
        let of_roll = |roll: Outcome| {
            let faces = roll.faces.iter().enumerate().map(|(die, &face)| 1 << (die * sides + usize::from(face) - 1));
            1 << (roll.total - 1) | if rules.faces_matter() { faces.sum::<u64>() << total_bits } else { 0 }
        };
        let of_phase = |(place, phase): (usize, &Option<PhaseNumber>)| match *phase {
            None => u64::MAX,
            Some(PhaseNumber::OVER) => [0b001, 0b011, 0b101][place - layout.place_of(PhaseNumber::OVER)] << roll_bits,
            Some(phase) => phase.outcome().map_or(0, |outcome| of_roll(model.odds().all()[outcome])),
        };
        let listed = if rules.box_count() == 1 << box_bits { 0 } else { rules.box_count() };
        Self {
            box_bits,
            phase_bits: roll_bits + end_bits + seat_bits,
            lead_bits: layout.highest_total.ilog2() as usize + 1,
            first_seat: u64::from(seat_bits > 0) << (roll_bits + end_bits),
            phases: layout.phases.iter().enumerate().map(of_phase).collect(),
            boxes: rules.boxes().take(listed).map(|open| open.index_in(rules.tiles()) as u32).collect(),
        }
    }

    #[inline]
    fn of_box(&self, open: usize) -> u64 {
        self.boxes.get(open).map_or(open as u64, |&bits| bits.into())
    }
}

impl Task {
    /// How many entries an observation vector has.
    pub fn observation_size(&self) -> usize {
        let mut size = 0;
        self.write_fields(self.format(), &Observed::default(), |width, _| size += width);
        size
    }

    /// What the agent observes of `position`, as a vector of 0 and 1.
    ///
    /// # Errors
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) for a position of another game.
    pub fn vector(&self, position: &Position) -> Result<Vec<i8>> {
        self.observe_position(self.seat, position).map(|observed| self.vector_of(&observed))
    }

    /// An observation of either kind, as a vector.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) if it is no observation of this task.
    pub fn to_vector(&self, observation: Observation<'_>) -> Result<Vec<i8>> {
        self.read(observation).map(|observed| self.vector_of(&observed))
    }

    /// Fills `vectors` with a row for each of some games, as `seat` observes that, or else its mover.
    pub(super) fn write_vectors(
        &self,
        instructions: Instructions,
        games: &[impl AsRef<State>],
        seat: Option<u8>,
        vectors: &mut [i8],
    ) {
        write_packed(instructions, games, self.observation_size(), vectors, |games, packer| {
            self.pack_vectors(games, seat, packer)
        });
    }

    #[inline(never)] // The compiler then knows that the words are no part of the task, and keeps its fields at hand.
    fn pack_vectors(&self, games: &[impl AsRef<State>], seat: Option<u8>, mut packer: Packer<'_>) {
        self.format().specialise(
            #[inline(always)]
            move |format| {
                for state in games.iter().map(AsRef::as_ref) {
                    let observed = self.observe_in(format, seat.unwrap_or(state.turn.player), state);
                    self.write_fields(format, &observed, |width, field| packer.push(width, field));
                    packer.end_row();
                }
                packer.finish();
            },
        );
    }

    /// Fills `masks` with a row for each of some games, which have these `menus`: 1 for each legal action, else 0.
    pub(super) fn write_masks(
        &self,
        instructions: Instructions,
        games: &[impl AsRef<State>],
        menus: &[Menu],
        masks: &mut [i8],
    ) {
        let width = self.num_actions();
        match self.model.listed_masks().filter(|_| width <= WIDE) {
            Some(mask_of) => write_wide(instructions, menus.iter().map(move |&menu| mask_of(menu)), width, masks),
            None => {
                masks.fill(0);
                for (game, mask) in games.iter().zip(masks.chunks_mut(width)) {
                    game.as_ref().legal(&self.model).for_each(|number| mask[number] = 1);
                }
            }
        }
    }

    /// Gives `put` each field in turn: its width, and its bits with the first entry lowest.
    #[inline(always)]
    fn write_fields(&self, format: Format, observed: &Observed, mut put: impl FnMut(usize, u64)) {
        let (shown, fields) = (Shown::of(format), &self.fields);
        put(fields.box_bits, fields.of_box(observed.open));
        put(fields.phase_bits, fields.phases[observed.phase] | fields.first_seat << observed.seat);
        if shown.rounds > 0 {
            put(shown.rounds as usize, 1 << observed.round);
        }
        for (at, &rival) in observed.rivals[..shown.rivals].iter().enumerate() {
            if shown.boxes {
                put(
                    fields.box_bits + 1,
                    fields.of_box(rival as usize) | u64::from(observed.skipped >> at & 1) << fields.box_bits,
                );
            } else {
                put(fields.lead_bits, rival.max(0) as u64);
                put(fields.lead_bits, (-rival).max(0) as u64);
            }
        }
        if shown.own_total {
            put(fields.lead_bits, observed.total);
        }
        if shown.knocked_out {
            put(shown.rivals, observed.skipped.into());
        }
    }

    /// The inverse of [`write_fields`](Self::write_fields), for what that has written.
    fn read_fields(&self, mut take: impl FnMut(usize) -> u64) -> Option<Observed> {
        let (shown, fields) = (Shown::of(self.format()), &self.fields);
        let number = |bits: u64| self.model.number(self.rules().tiles().subset(bits as usize));
        let (open, pattern) = (number(take(fields.box_bits)), take(fields.phase_bits));
        let seat =
            (0..self.format().players()).find(|seat| pattern & fields.first_seat << seat != 0).unwrap_or_default();
        let phase = fields.phases.iter().position(|&it| it | fields.first_seat << seat == pattern)?;
        let round = if shown.rounds > 0 { take(shown.rounds as usize).checked_ilog2()? } else { 0 };
        let mut observed = Observed { seat, open, phase, round, ..Observed::default() };
        for (at, rival) in observed.rivals[..shown.rivals].iter_mut().enumerate() {
            if shown.boxes {
                *rival = number(take(fields.box_bits)) as i64;
                observed.skipped |= (take(1) as u8) << at;
            } else {
                *rival = take(fields.lead_bits) as i64 - take(fields.lead_bits) as i64;
            }
        }
        if shown.own_total {
            observed.total = take(fields.lead_bits);
        }
        if shown.knocked_out {
            observed.skipped = take(shown.rivals) as u8;
        }
        Some(observed)
    }

    fn vector_of(&self, observed: &Observed) -> Vec<i8> {
        let mut vector = Vec::new();
        self.write_fields(self.format(), observed, |width, bits| {
            vector.extend((0..width).map(|place| (bits >> place & 1) as i8))
        });
        vector
    }

    pub(super) fn read_vector(&self, vector: &[i8]) -> Result<Observed> {
        let mut entries = vector.iter();
        let take =
            |width| entries.by_ref().take(width).zip(0..).map(|(&bit, place)| u64::from(bit != 0) << place).sum();
        match self.read_fields(take) {
            Some(observed) if self.vector_of(&observed) == vector => Ok(observed),
            _ => refuse!(
                InvalidArgument,
                "this is no observation of the task, whose vectors have {} entries",
                self.observation_size()
            ),
        }
    }
}

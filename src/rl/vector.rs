//! An observation as a vector of bits.
//!
//! ```text
//!          |<------------- the moment ------------->|
//! | box    | total | faces | over | won, lost | seat | other box | other finished |    in a duel, for each rival
//!                                                    | round | ahead | behind | ...    in rounds, for each rival
//!                                                      ... | own total | out |      with a limit; in a knockout
//! ```

use std::sync::Arc;

use super::bits::{self, Packed};
use super::task::Task;
use super::view::{Ending, Moment, Moments, Observation, Rivals, View};
use crate::error::{Result, refuse};
use crate::flow::Flow;
use crate::graph::{Graph, SHUT, Stage};
use crate::position::Position;
use crate::work::Instructions;

/// So many words are filled with the bits of rows, and then written out.
const WORDS_AT_ONCE: usize = 256;

/// Where the fields of a task's vectors are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub size: usize,
    box_bits: usize,
    moment_bits: usize,
    round_bits: usize,
    lead_bits: usize,
    /// The bit of seat 0 among those of the moment, or none in a solo game.
    first_seat: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Patterns {
    /// By the number of a moment: its bits, or all ones if it is not in use.
    moments: [u64; 256],
    /// By the number of a box: a bit for each open tile. It is empty if those are the number itself, as with one row.
    boxes: Arc<[u32]>,
    /// Where a vector is one word, of the box's number and of what the stage tells: that part, by stage.
    solo_rows: Option<Box<[u32; 256]>>,
}

impl Patterns {
    pub fn solo_rows(&self) -> Option<&[u32; 256]> {
        self.solo_rows.as_deref()
    }

    #[inline(always)]
    fn of_box(&self, open: usize) -> u64 {
        self.boxes.get(open).map_or(open as u64, |&bits| bits.into())
    }
}

impl Layout {
    pub fn new(graph: &Graph, flow: Flow, moments: &Moments) -> Result<(Self, Patterns)> {
        let (rules, players) = (graph.rules(), usize::from(flow.players()));
        let (box_bits, sides) = (rules.tiles().len(), usize::from(rules.sides()));
        let (total_bits, round_bits) = (usize::from(rules.dice()) * sides, usize::from(flow.rounds()));
        let lead_bits = flow.highest_total(flow.rounds(), rules.worst_score()).ilog2() as usize + 1;
        let (ending_bits, seat_bits, rivals_bits) = match flow {
            Flow::Solo => (1, 0, 0),
            Flow::Rounds(_) if players == 1 => {
                refuse!(InvalidFormat, "a single player's rounds are separate turns; use solo")
            }
            Flow::Rounds(rounds) => {
                let of_limit = rounds.limit.map_or(0, |_| lead_bits) + usize::from(rounds.knockout) * (players - 1);
                (3, players, round_bits + 2 * lead_bits * (players - 1) + of_limit)
            }
            Flow::Duel { .. } => (3, players, (box_bits + 1) * (players - 1)),
        };
        let shows_faces = rules.faces_matter();
        let roll_bits = if shows_faces { 2 * total_bits } else { total_bits };
        let pattern = |moment| match moment {
            Moment::BeforeRoll => 0,
            Moment::Rolled(outcome) => {
                let outcome = graph.odds().all()[outcome];
                let faces =
                    outcome.faces.iter().enumerate().map(|(die, &face)| 1 << (die * sides + usize::from(face) - 1));
                1 << (outcome.total - 1) | if shows_faces { faces.sum::<u64>() << total_bits } else { 0 }
            }
            Moment::Over(Ending::Neither) => 0b001 << roll_bits,
            Moment::Over(Ending::Won) => 0b011 << roll_bits,
            Moment::Over(Ending::Lost) => 0b101 << roll_bits,
        };
        let listed = if rules.box_count() == 1 << box_bits { 0 } else { rules.box_count() };
        let mut patterns = Patterns {
            moments: std::array::from_fn(|number| moments.all.get(number).copied().flatten().map_or(!0, pattern)),
            boxes: rules.boxes().take(listed).map(|open| open.index_in(rules.tiles()) as u32).collect(),
            solo_rows: None,
        };
        let (moment_bits, first_seat) =
            (roll_bits + ending_bits + seat_bits, u64::from(seat_bits > 0) << (roll_bits + ending_bits));
        let size = box_bits + moment_bits + rivals_bits;
        let layout = Self { size, box_bits, moment_bits, round_bits, lead_bits, first_seat };
        if rivals_bits == 0 && listed == 0 && bits::words_for(size) == 1 {
            let view =
                |stage| View { seat: 0, open: SHUT, moment: moments.number(Stage(stage as u8)), rivals: Rivals::None };
            let rows = std::array::from_fn(|stage| layout.short_row(flow, &patterns, &view(stage)) as u32);
            patterns.solo_rows = Some(Box::new(rows));
        }
        Ok((layout, patterns))
    }

    /// Gives `put` each field in turn: its width, and its bits with the first entry lowest.
    #[inline(always)]
    fn write(self, flow: Flow, patterns: &Patterns, view: &View, mut put: impl FnMut(usize, u64)) {
        put(self.box_bits, patterns.of_box(view.open));
        put(
            self.moment_bits,
            patterns.moments[view.moment % patterns.moments.len()] | self.first_seat << (view.seat % 8),
        );
        match view.rivals {
            Rivals::None => {}
            Rivals::Leads { round, leads, total, out } => {
                put(self.round_bits, 1 << (round - 1));
                for &lead in &leads[..usize::from(flow.players()) - 1] {
                    put(self.lead_bits, lead.max(0) as u64);
                    put(self.lead_bits, (-lead).max(0) as u64);
                }
                if flow.options().limit.is_some() {
                    put(self.lead_bits, total);
                }
                if flow.options().knockout {
                    put(usize::from(flow.players()) - 1, out.into());
                }
            }
            Rivals::Boxes { opens, finished } => {
                for (at, &open) in opens[..usize::from(flow.players()) - 1].iter().enumerate() {
                    put(self.box_bits, patterns.of_box(open as usize));
                    put(1, (finished >> at & 1).into());
                }
            }
        }
    }

    /// A row of up to 64 entries is put together in a register.
    #[inline(always)]
    fn short_row(self, flow: Flow, patterns: &Patterns, view: &View) -> u64 {
        let (mut row, mut filled) = (0, 0);
        self.write(flow, patterns, view, |width, field| (row, filled) = (row | field << filled, filled + width));
        row
    }

    /// Fills `packed` with the bits of rows, each in as many words as it needs.
    #[inline(always)]
    pub fn pack(self, flow: Flow, patterns: &Patterns, packed: &mut [u32], view: impl Fn(usize) -> View) {
        match bits::words_for(self.size) {
            1 => {
                for (at, word) in packed.iter_mut().enumerate() {
                    *word = self.short_row(flow, patterns, &view(at)) as u32;
                }
            }
            2 => {
                for (at, words) in packed.as_chunks_mut().0.iter_mut().enumerate() {
                    let row = self.short_row(flow, patterns, &view(at));
                    *words = [row as u32, (row >> u32::BITS) as u32];
                }
            }
            words => {
                for (at, row) in packed.chunks_mut(words).enumerate() {
                    let mut filled = 0;
                    row.fill(0);
                    self.write(flow, patterns, &view(at), |width, field| bits::append(row, &mut filled, width, field));
                }
            }
        }
    }

    /// The inverse of [`write`](Self::write), for what that has written.
    fn read(self, graph: &Graph, flow: Flow, patterns: &Patterns, mut take: impl FnMut(usize) -> u64) -> Option<View> {
        let number = |bits: u64| graph.number(graph.rules().tiles().subset(bits as usize));
        let (open, pattern) = (number(take(self.box_bits)), take(self.moment_bits));
        let seat = (0..flow.players()).find(|seat| pattern & self.first_seat << seat != 0).unwrap_or_default();
        let moment = patterns.moments.iter().position(|&it| it | self.first_seat << seat == pattern)?;
        let rivals = match flow {
            Flow::Solo => Rivals::None,
            Flow::Rounds(rounds) => {
                let (round, mut leads) = (take(self.round_bits).checked_ilog2()? as u8 + 1, [0; _]);
                let rivals = usize::from(rounds.players) - 1;
                leads[..rivals].fill_with(|| take(self.lead_bits) as i64 - take(self.lead_bits) as i64);
                let total = rounds.limit.map_or(0, |_| take(self.lead_bits));
                Rivals::Leads { round, leads, total, out: if rounds.knockout { take(rivals) as u8 } else { 0 } }
            }
            Flow::Duel { players } => {
                let (mut opens, mut finished) = ([0; _], 0);
                for (at, open) in opens.iter_mut().enumerate().take(usize::from(players) - 1) {
                    *open = number(take(self.box_bits)) as u32;
                    finished |= (take(1) as u8) << at;
                }
                Rivals::Boxes { opens, finished }
            }
        };
        Some(View { seat, open, moment, rivals })
    }
}

impl Task {
    /// How many entries an observation vector has.
    pub const fn observation_size(&self) -> usize {
        self.layout.size
    }

    /// What the agent observes of `position`, as a vector of 0 and 1.
    ///
    /// # Errors
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) for a position of another game.
    pub fn vector(&self, position: &Position) -> Result<Vec<i8>> {
        self.view(position).map(|view| self.vector_of(&view))
    }

    /// An observation of either kind, as a vector.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) if it is no observation of this task.
    pub fn to_vector(&self, observation: Observation<'_>) -> Result<Vec<i8>> {
        self.read(observation).map(|view| self.vector_of(&view))
    }

    /// Fills `vectors` with rows, a part at a time. `pack` is given the first row of a part, and room for its bits.
    #[inline(always)]
    pub(super) fn write_vectors(
        &self,
        instructions: Instructions,
        vectors: &mut [i8],
        pack: impl Fn(usize, &mut [u32]),
    ) {
        let (width, words) = (self.layout.size, bits::words_for(self.layout.size));
        let mut packed = [0; WORDS_AT_ONCE];
        let rows_at_once = packed.len() / words;
        for (part, vectors) in vectors.chunks_mut(rows_at_once * width).enumerate() {
            let packed = &mut packed[..vectors.len() / width * words];
            pack(part * rows_at_once, packed);
            bits::write(instructions, Packed(packed), width, vectors);
        }
    }

    fn vector_of(&self, view: &View) -> Vec<i8> {
        let mut vector = Vec::with_capacity(self.layout.size);
        self.layout.write(self.format().flow(), &self.patterns, view, |width, bits| {
            vector.extend((0..width).map(|place| (bits >> place & 1) as i8))
        });
        vector
    }

    pub(super) fn view_of_vector(&self, vector: &[i8]) -> Result<View> {
        let mut entries = vector.iter();
        let take =
            |width| entries.by_ref().take(width).zip(0..).map(|(&bit, place)| u64::from(bit != 0) << place).sum();
        match self.layout.read(&self.graph, self.format().flow(), &self.patterns, take) {
            Some(view) if self.vector_of(&view) == vector => Ok(view),
            _ => refuse!(
                InvalidArgument,
                "this is no observation of the task, whose vectors have {} entries",
                self.layout.size
            ),
        }
    }
}

//! An observation as a vector of bits.

use super::task::Task;
use super::view::{Moment, Observation, View};
use crate::error::{Result, refuse};
use crate::format::FormatKind;
use crate::position::Position;
use crate::rules::MoveRule;
use crate::tiles::Tiles;

/// Writes or reads the fields of an observation vector in turn, so that one description serves both ways.
struct Bits<'a> {
    bits: &'a mut [i8],
    at: usize,
}

impl Bits<'_> {
    /// Sets the bits of `value`, the lowest first, and returns those that are set then.
    fn field(&mut self, width: usize, value: u64) -> u64 {
        let field = self.bits.iter_mut().skip(self.at).take(width).enumerate();
        self.at += width;
        field.fold(0, |read, (place, bit)| {
            *bit |= (value >> place & 1) as i8;
            read | u64::from(*bit != 0) << place
        })
    }
}

impl Task {
    /// How many entries an observation vector has.
    pub const fn observation_size(&self) -> usize {
        self.observation_size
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

    fn vector_of(&self, view: &View) -> Vec<i8> {
        let mut vector = vec![0; self.observation_size];
        self.exchange(view, &mut vector);
        vector
    }

    pub(super) fn write_view(&self, view: &View, vector: &mut [i8]) {
        vector.fill(0);
        self.exchange(view, vector);
    }

    pub(super) fn view_of_vector(&self, vector: &[i8]) -> Result<View> {
        let mut again = vector.to_vec();
        let (view, size) = self.exchange(&View { round: 0, ..self.blank() }, &mut again);
        self.write_view(&view, &mut again);
        if size != vector.len() || again != vector || view.round == 0 {
            refuse!(InvalidArgument, "this is no observation of the task, whose vectors have {size} entries");
        }
        Ok(view)
    }

    /// The layout of a vector. It sets the bits of `view`, and returns what the vector shows then and its size.
    pub(super) fn exchange(&self, view: &View, vector: &mut [i8]) -> (View, usize) {
        let (rules, format, mut bits, mut read) =
            (self.rules(), self.format(), Bits { bits: vector, at: 0 }, self.blank());
        let all = rules.tiles();
        let tiles =
            |bits: &mut Bits<'_>, open: Tiles| all.subset(bits.field(all.len(), open.index_in(all) as u64) as usize);
        read.open = tiles(&mut bits, view.open);

        // The total, one-hot; under `face_or_sum` then each die, the lowest first, one-hot.
        let by_face = rules.moves() == MoveRule::FaceOrSum;
        let (sides, dice) = (usize::from(rules.sides()), usize::from(rules.dice()));
        let pattern = |place: usize| {
            let outcome = self.odds.all()[place];
            let faces = outcome.faces.iter().enumerate().map(|(die, &face)| 1 << (die * sides + usize::from(face) - 1));
            1u64 << (outcome.total - 1) | if by_face { faces.sum::<u64>() << (dice * sides) } else { 0 }
        };
        let shown = if let Moment::Rolled(place) = view.moment { pattern(place) } else { 0 };
        let roll = bits.field(dice * sides * if by_face { 2 } else { 1 }, shown);
        if roll != shown {
            read.moment =
                (0..self.odds.all().len()).rfind(|&it| pattern(it) == roll).map_or(read.moment, Moment::Rolled);
        }

        let ending = if let Moment::Over(result) = view.moment {
            1 | u64::from(result > 0) << 1 | u64::from(result < 0) << 2
        } else {
            0
        };
        if let ending @ 1.. = bits.field(if format.players() == 1 { 1 } else { 3 }, ending) {
            read.moment = Moment::Over((ending >> 1 & 1) as i8 - (ending >> 2) as i8);
        }
        if format.players() > 1 {
            bits.field(format.players().into(), 1 << self.seat);
        }
        if format.kind() == FormatKind::Duel {
            (read.other, read.other_finished) =
                (tiles(&mut bits, view.other), bits.field(1, view.other_finished.into()) == 1);
        }
        if format.kind() == FormatKind::Rounds {
            read.round = (u64::BITS - bits.field(format.count().into(), (1 << view.round) >> 1).leading_zeros()) as u8;
            let width = self.longest_lead().ilog2() as usize + 1;
            for (read, lead) in read.leads.iter_mut().zip(view.leads).take(self.rivals().len()) {
                *read = bits.field(width, lead.max(0) as u64) as i64 - bits.field(width, (-lead).max(0) as u64) as i64;
            }
        }
        (read, bits.at)
    }
}

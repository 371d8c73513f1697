//! What an agent observes, as a vector of bits or as one number, and the way back to a position.

use super::task::Task;
use crate::dice::Faces;
use crate::error::{Result, refuse};
use crate::format::{Format, FormatKind};
use crate::position::Position;
use crate::rules::MoveRule;
use crate::tiles::Tiles;

/// All that bears on an agent's future rewards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub(super) open: Tiles,
    pub(super) moment: Moment,
    other: Tiles,
    other_finished: bool,
    round: u8,
    /// By how many points the agent is ahead of each other seat, starting with the next.
    leads: [i64; Format::MAX_PLAYERS as usize - 1],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    BeforeRoll,
    /// The place of the outcome in the task's odds. Under `sum`, the last with that total.
    Rolled(usize),
    /// With the agent's result.
    Over(i8),
}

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
    /// What the agent observes of `position`. It sees a roll only if that is its own to answer.
    ///
    /// # Errors
    /// [`InvalidPosition`](crate::ErrorCode::InvalidPosition) for a position of another game.
    pub fn view(&self, position: &Position) -> Result<View> {
        self.check(position)?;
        let mut view = View { open: position.box_of(self.seat), round: position.round(), ..self.blank() };
        view.moment = match position.faces() {
            _ if position.is_over() => Moment::Over(self.result(position)),
            Some(faces) if position.player() == self.seat => self.rolled(faces),
            _ => Moment::BeforeRoll,
        };
        if self.format().kind() == FormatKind::Duel {
            (view.other, view.other_finished) =
                (position.box_of(1 - self.seat), position.turns_ended(1 - self.seat) > 0);
        }
        let score = |seat: u8| position.scores()[usize::from(seat)] as i64;
        view.leads.iter_mut().zip(self.rivals()).for_each(|(lead, seat)| *lead = score(seat) - score(self.seat));
        Ok(view)
    }

    /// How many entries an observation vector has.
    pub const fn observation_size(&self) -> usize {
        self.observation_size
    }

    /// Writes `view` into `vector`, which has [`observation_size`](Self::observation_size) entries, each 0 or 1.
    pub fn write_vector(&self, view: &View, vector: &mut [i8]) {
        vector.fill(0);
        self.exchange(view, vector);
    }

    /// The view that an observation vector shows.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) if it is no observation of this task.
    pub fn view_of_vector(&self, vector: &[i8]) -> Result<View> {
        let mut again = vector.to_vec();
        let (view, size) = self.exchange(&View { round: 0, ..self.blank() }, &mut again);
        self.write_vector(&view, &mut again);
        if size != vector.len() || again != vector || view.round == 0 {
            refuse!(InvalidArgument, "this is no observation of the task, whose vectors have {size} entries");
        }
        Ok(view)
    }

    /// How many state numbers there are, some of them unused.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorCode::TooLarge) if they do not fit in 63 bits.
    pub fn state_count(&self) -> Result<u64> {
        match self.digits(&self.blank()).try_fold(1i64, |count, (_, base)| count.checked_mul(base as i64)) {
            Some(count) => Ok(count as u64),
            None => refuse!(TooLarge, "this game has more than 2^63 states, too many to number; observe vectors"),
        }
    }

    /// The number of a state. It means nothing if [`state_count`](Self::state_count) refuses.
    pub fn state(&self, view: &View) -> u64 {
        self.digits(view).rev().fold(0, |state: u64, (digit, base)| state.wrapping_mul(base).wrapping_add(digit))
    }

    /// The view with this state number.
    ///
    /// # Errors
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) if the number is out of range, or stands for a total that
    /// the dice cannot show.
    pub fn view_of_state(&self, state: i64) -> Result<View> {
        let count = self.state_count()?;
        if !(0..count as i64).contains(&state) {
            refuse!(InvalidArgument, "a state must be from 0 to {}, not {state}", count - 1);
        }
        let (mut rest, mut view, all) = (state as u64, self.blank(), self.rules().tiles());
        let mut digits = self.digits(&view).map(|(_, base)| {
            let digit = rest % base;
            rest /= base;
            digit as usize
        });
        let mut next = || digits.next().unwrap_or_default();
        let moment = next();
        view.moment = self.moment(moment);
        if self.moment_number(view.moment) != moment {
            refuse!(InvalidArgument, "state {state} is not in use, since no roll has the total {moment}");
        }
        (view.open, view.other, view.other_finished) = (all.subset(next()), all.subset(next()), next() == 1);
        view.round = next() as u8 + 1;
        view.leads
            .iter_mut()
            .take(self.rivals().len())
            .for_each(|lead| *lead = next() as i64 - self.longest_lead() as i64);
        Ok(view)
    }

    /// A position in which the agent is to move and observes `view`, which is not of a game that is over.
    pub(super) fn position(&self, view: &View) -> Result<Position> {
        let mut position = Position::builder(*self.rules(), self.format()).player(self.seat).round(view.round);
        position = if self.format().kind() == FormatKind::Duel {
            let mine = |seat| seat == self.seat;
            let boxes = [0, 1].map(|seat| if mine(seat) { view.open } else { view.other });
            position.boxes(boxes).finished([0, 1].map(|seat| !mine(seat) && view.other_finished))
        } else {
            let own = -view.leads.iter().copied().fold(0, i64::min);
            let mut scores = vec![own; self.format().players().into()];
            self.rivals().zip(view.leads).for_each(|(seat, lead)| scores[usize::from(seat)] += lead);
            position.open(view.open).scores(scores)
        };
        let position = position.build()?;
        position.check_not_over()?;
        let Moment::Rolled(place) = view.moment else { return Ok(position) };
        // The same total may be listed for one die and for all, and only one of them may be allowed.
        let rolls = position.dice_options().iter().flat_map(|&dice| self.odds.of(dice));
        let roll = rolls.map(|it| it.faces).find(|&faces| self.rolled(faces) == Moment::Rolled(place));
        match roll.map(|faces| position.after_roll(faces)) {
            Some(rolled) if rolled.faces().is_some() => Ok(rolled),
            _ => refuse!(InvalidPosition, "no agent is asked to answer this roll with {:#} open", view.open),
        }
    }

    pub(super) fn blank(&self) -> View {
        let (open, other) = (Tiles::NONE, Tiles::NONE);
        View { open, moment: Moment::BeforeRoll, other, other_finished: false, round: 1, leads: [0; _] }
    }

    pub(super) fn rolled(&self, faces: Faces) -> Moment {
        Moment::Rolled(match self.rules().moves() {
            MoveRule::Sum => self.place_of_total(faces.total()),
            MoveRule::FaceOrSum => self.odds.place(faces),
        })
    }

    fn place_of_total(&self, total: u8) -> usize {
        self.odds.all().iter().rposition(|outcome| outcome.total == total).unwrap_or_default()
    }

    /// The seats whose totals the agent observes.
    fn rivals(&self) -> impl ExactSizeIterator<Item = u8> + use<> {
        let (seat, players) = (self.seat, self.format().players());
        (1..if self.format().kind() == FormatKind::Rounds { players } else { 1 })
            .map(move |ahead| (seat + ahead) % players)
    }

    fn longest_lead(&self) -> u64 {
        u64::from(self.format().count()) * self.rules().worst_score()
    }

    /// How many rolls the states tell apart: every total up to the highest, or every outcome.
    fn roll_count(&self) -> usize {
        match self.rules().moves() {
            MoveRule::Sum => usize::from(self.rules().dice() * self.rules().sides()),
            MoveRule::FaceOrSum => self.odds.all().len(),
        }
    }

    pub(super) fn moment_count(&self) -> usize {
        self.roll_count() + if self.format().players() == 1 { 2 } else { 4 }
    }

    /// Before the roll, then each roll, then over: drawn or alone, won, lost.
    pub(super) fn moment_number(&self, moment: Moment) -> usize {
        match (moment, self.rules().moves()) {
            (Moment::BeforeRoll, _) => 0,
            (Moment::Rolled(place), MoveRule::Sum) => self.odds.all()[place].total.into(),
            (Moment::Rolled(place), MoveRule::FaceOrSum) => place + 1,
            (Moment::Over(result), _) => self.roll_count() + 1 + result.rem_euclid(3) as usize,
        }
    }

    pub(super) fn moment(&self, number: usize) -> Moment {
        match (number.checked_sub(self.roll_count() + 1), self.rules().moves()) {
            _ if number == 0 => Moment::BeforeRoll,
            (Some(result), _) => Moment::Over([0, 1, -1][result]),
            (None, MoveRule::Sum) => Moment::Rolled(self.place_of_total(number as u8)),
            (None, MoveRule::FaceOrSum) => Moment::Rolled(number - 1),
        }
    }

    /// The digits of a state number with their bases, the lowest first.
    fn digits(&self, view: &View) -> impl DoubleEndedIterator<Item = (u64, u64)> + use<> {
        let (all, boxes, longest) = (self.rules().tiles(), self.rules().box_count() as u64, self.longest_lead());
        let duel = self.format().kind() == FormatKind::Duel;
        let fixed = [
            (self.moment_number(view.moment) as u64, self.moment_count() as u64),
            (view.open.index_in(all) as u64, boxes),
            (view.other.index_in(all) as u64, if duel { boxes } else { 1 }),
            (view.other_finished.into(), if duel { 2 } else { 1 }),
            (u64::from(view.round) - 1, self.format().count().into()),
        ];
        let leads = view.leads.into_iter().take(self.rivals().len());
        fixed.into_iter().chain(leads.map(move |lead| (longest.wrapping_add_signed(lead), 2 * longest + 1)))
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

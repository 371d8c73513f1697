//! Every seat's prospect at a table where all play their own box only, with no list of standings.
//!
//! The seats' totals are then independent. Each seat is followed on its own, round by round, as if the game went on.
//! A seat wins in some round if it is the first to shut a box that wins, or if the game ends there and no rival has a
//! lower total. The chance of either is a product over the rivals.

use super::prospect::Prospect;
use super::spread::{Grid, Spread, chance_of_any};
use crate::base::error::{Result, refuse};
use crate::base::watch;
use crate::game::format::Format;
use crate::game::format::standing::Standing;
use crate::game::format::turn::MOST_SEATS;
use crate::policy::forward::TurnEnd;

/// The most sums of a total and a score in an exact outlook, which is about half a minute's work, and in one round of it.
const MOST_SUMS: f64 = 2e10;
const MOST_SUMS_A_ROUND: f64 = (1 << 24) as f64;
/// A turn with hardly any totals still takes as long as so many sums.
const LEAST_SUMS_A_TURN: usize = 1 << 8;

/// How closely an outlook is worked out.
#[derive(Clone, Copy)]
pub(super) struct Precision {
    /// For the totals after the present round, whose own are exact.
    pub grid: Grid,
    /// A round counts as the last if the game goes on after it with less than this chance.
    pub negligible: f64,
    /// So does the round that takes the work past so many sums of a total and a score.
    pub most_sums: usize,
}

impl Precision {
    pub const EXACT: Self = Self { grid: Grid::EXACT, negligible: 1e-18, most_sums: usize::MAX };
}

/// How the turns of one seat end, each by rising score.
#[derive(Clone, Copy)]
pub(super) struct SeatsTurns<'a> {
    /// Its turn of the present round, from where that stands. It is not read if the seat has had that turn.
    pub present: &'a [TurnEnd],
    pub later: &'a [TurnEnd],
}

/// A match that is not over, and how each seat plays from there.
pub(super) struct Outlook<'a> {
    format: Format,
    /// The lowest total in play is taken off these totals and off the limit, so that rounding keeps the leads.
    standing: Standing,
    limit: u64,
    seats: &'a [SeatsTurns<'a>],
    precision: Precision,
}

/// What may happen to one seat in one round. Every chance is also that the seat has not shut a box that wins before.
struct SeatsRound {
    /// The chance that it has dropped out of a knockout before.
    out: f64,
    /// The chance that it starts the round, and that it starts it and shuts a box that wins.
    starts: f64,
    shuts: f64,
    /// Its totals after any other turn.
    totals: Spread,
}

struct Round {
    number: u32,
    is_last: bool,
    seats: Vec<SeatsRound>,
    /// The work up to here.
    sums: usize,
}

impl<'a> Outlook<'a> {
    pub fn new(format: Format, mut standing: Standing, seats: &'a [SeatsTurns<'a>], precision: Precision) -> Self {
        let in_play = format.seats().without(format.knocked_out(standing.turn)).iter().map(usize::from);
        let lowest = in_play.clone().map(|seat| standing.totals[seat]).min().unwrap_or(0);
        in_play.for_each(|seat| standing.totals[seat] -= lowest);
        let limit = format.limit().map_or(u64::MAX, |limit| u64::from(limit).saturating_sub(lowest));
        Self { format, standing, limit, seats, precision }
    }

    /// Each seat's prospect.
    pub fn prospects(&self) -> Result<Vec<Prospect>> {
        let mut prospects = vec![Prospect::default(); self.seats.len()];
        self.each_round(|round| {
            for ((seat, prospect), own) in (0..).zip(&mut prospects).zip(&round.seats) {
                prospect.add(own.shuts * self.chance_to_be_first(round, seat), Prospect::WIN);
                self.each_end(round, seat, |place, then| prospect.add(own.totals[place].1, then));
            }
        })?;
        Ok(prospects)
    }

    /// The mover's share for each score among the ends of its present turn.
    pub fn movers_shares(&self) -> Result<Vec<f64>> {
        let (mover, mut rounds) = (self.standing.turn.player, Vec::new());
        let SeatsTurns { present, later } = self.seats[usize::from(mover)];
        // For each round, and each total that the mover can have after it: its share of the games that end there.
        self.each_round(|round| {
            let mut shares: Vec<_> =
                round.seats[usize::from(mover)].totals.iter().map(|&(total, _)| (total, 0.0)).collect();
            self.each_end(round, mover, |place, then| shares[place].1 = then.share);
            rounds.push((self.chance_to_be_first(round, mover), shares));
        })?;
        // From the last round back, each total below the limit also gets its share of the games that go on.
        let (chance_to_shut, scoring_ends) = self.split_off_shut(later);
        while let [.., (_, shares), (chance_to_be_first, next_shares)] = &mut rounds[..] {
            let below_limit = shares.partition_point(|&(total, _)| total < self.limit);
            shares[..below_limit].iter_mut().for_each(|(_, share)| *share += chance_to_shut * *chance_to_be_first);
            for end in scoring_ends {
                let mut next = next_shares.iter().peekable();
                for (total, share) in &mut shares[..below_limit] {
                    let next_total = self.precision.grid.round(*total + end.score);
                    while next.next_if(|(lower, _)| *lower < next_total).is_some() {}
                    *share += next.peek().map_or(0.0, |(_, next_share)| end.chance * next_share);
                }
            }
            rounds.pop();
        }
        let shut_wins = present.len() > self.split_off_shut(present).1.len();
        Ok(shut_wins.then_some(1.0).into_iter().chain(rounds[0].1.iter().map(|&(_, share)| share)).collect())
    }

    /// Refuses an exact outlook that would take too long, or too much memory.
    pub fn check_size(&self) -> Result<()> {
        let ends = || self.seats.iter().map(|turns| turns.later);
        let scores = ends().map(<[_]>::len).max().unwrap_or(0) as f64;
        let worst = ends().filter_map(<[_]>::last).map(|end| end.score).max().unwrap_or(0) as f64;
        let lowest_mean =
            ends().map(|ends| ends.iter().map(|end| end.chance * end.score as f64).sum()).fold(f64::MAX, f64::min);
        let least_shut = ends().map(|ends| self.split_off_shut(ends).0).fold(1.0, f64::min);
        let rounds_left = f64::from(self.format.most_rounds() - self.standing.turn.round) + 1.0;
        // The game is over, but for a negligible chance, after twice the rounds that a limit takes or 40 times those of a shut.
        let rounds = rounds_left.min(2.0 * self.limit as f64 / lowest_mean + 40.0).min(40.0 / least_shut);
        let (mut totals, mut sums, mut round) = (1.0, 0.0, 1.0);
        while round <= rounds {
            sums += totals * scores * self.seats.len() as f64;
            if sums > MOST_SUMS || totals * scores > MOST_SUMS_A_ROUND {
                refuse!(
                    TooLarge,
                    "this game has too many rounds and totals to follow them all; a simulation covers any game"
                );
            }
            // Totals further than 16 times the square root of the rounds from the mean, in worst scores, are dropped.
            totals = (totals * scores).min(self.limit as f64).min(worst * round.min(16.0 * round.sqrt()) + 1.0);
            round += 1.0;
        }
        Ok(())
    }

    fn each_round(&self, mut see: impl FnMut(&Round)) -> Result<()> {
        let mut round = self.present_round()?;
        see(&round);
        while !round.is_last {
            watch::check()?;
            round = self.round_after(&round)?;
            see(&round);
        }
        Ok(())
    }

    fn present_round(&self) -> Result<Round> {
        let Standing { turn, totals } = self.standing;
        let of_seat = |(seat, turns): (u8, &SeatsTurns<'_>)| {
            let total = [(totals[usize::from(seat)], 1.0)];
            match self.format.has_played(turn, seat) {
                _ if self.format.knocked_out(turn).contains(seat) => self.play(1.0, &[], &[], Grid::EXACT),
                true => Ok(SeatsRound { out: 0.0, starts: 1.0, shuts: 0.0, totals: total.into() }),
                false => self.play(0.0, &total, turns.present, Grid::EXACT),
            }
        };
        Ok(self.round(turn.round, (0..).zip(self.seats).map(of_seat).collect::<Result<_>>()?, 0))
    }

    fn round_after(&self, round: &Round) -> Result<Round> {
        let (mut seats, mut sums) = (Vec::new(), round.sums);
        for (before, turns) in round.seats.iter().zip(self.seats) {
            let [below_limit, at_limit] = self.split_at_limit(&before.totals);
            let out = before.out + if self.format.knockout() { chance_of_any(at_limit) } else { 0.0 };
            // In a long game, most totals that could occur are far too unlikely to count.
            let counts = |&(_, chance): &(u64, f64)| chance > self.precision.negligible * self.precision.negligible;
            let likely = below_limit.iter().position(counts).zip(below_limit.iter().rposition(counts));
            let likely = likely.map_or(&[][..], |(first, last)| &below_limit[first..=last]);
            seats.push(self.play(out, likely, turns.later, self.precision.grid)?);
            sums = sums.saturating_add((likely.len() * turns.later.len()).max(LEAST_SUMS_A_TURN));
        }
        Ok(self.round(round.number.saturating_add(1), seats, sums))
    }

    fn play(&self, out: f64, totals: &[(u64, f64)], ends: &[TurnEnd], grid: Grid) -> Result<SeatsRound> {
        let (starts, (chance_to_shut, scoring_ends)) = (chance_of_any(totals), self.split_off_shut(ends));
        Ok(SeatsRound { out, starts, shuts: starts * chance_to_shut, totals: grid.add(totals, scoring_ends)? })
    }

    fn round(&self, number: u32, seats: Vec<SeatsRound>, sums: usize) -> Round {
        let mut goes_on: Vec<_> =
            seats.iter().map(|seat| chance_of_any(self.split_at_limit(&seat.totals)[0]).min(1.0)).collect();
        // A knockout needs two seats to go on, and any other game all of them.
        goes_on.sort_by(|one, other| other.total_cmp(one));
        let chance_to_go_on: f64 = goes_on.iter().take(if self.format.knockout() { 2 } else { MOST_SEATS }).product();
        let is_cut_short = chance_to_go_on < self.precision.negligible || sums > self.precision.most_sums;
        Round { number, is_last: self.format.is_last_round(number) || is_cut_short, seats, sums }
    }

    /// The chance of a shut box that wins, and the other ends.
    fn split_off_shut<'e>(&self, ends: &'e [TurnEnd]) -> (f64, &'e [TurnEnd]) {
        match ends {
            [TurnEnd { score: 0, chance }, others @ ..] if self.format.shut_wins() => (*chance, others),
            _ => (0.0, ends),
        }
    }

    fn split_at_limit<'s>(&self, totals: &'s Spread) -> [&'s [(u64, f64)]; 2] {
        totals.split_at(totals.partition_point(|&(total, _)| total < self.limit)).into()
    }

    /// The chance that, as far as the rivals go, the game is still on when `seat` has its turn in a round.
    fn chance_to_be_first(&self, round: &Round, seat: u8) -> f64 {
        let place = |seat| self.format.place_in_round(round.number, seat);
        let lets_it_play = |rival: u8| {
            let SeatsRound { out, starts, totals, .. } = &round.seats[usize::from(rival)];
            out + if place(rival) < place(seat) { chance_of_any(totals) } else { *starts }
        };
        self.format.rivals_of(seat).map(lets_it_play).product()
    }

    /// Tells `take` the place of each total that `seat` may have after a round, with its prospect from the games that end there.
    fn each_end(&self, round: &Round, seat: u8, mut take: impl FnMut(usize, Prospect)) {
        let is_near_limit = |it: &SeatsRound| it.totals.last().is_some_and(|&(highest, _)| highest >= self.limit);
        if !round.is_last && !round.seats.iter().any(is_near_limit) {
            return;
        }
        let rival = |rival: u8| Rival::new(&round.seats[usize::from(rival)]);
        let mut rivals: Vec<_> = self.format.rivals_of(seat).map(rival).collect();
        for (place, &(total, _)) in round.seats[usize::from(seat)].totals.iter().enumerate().rev() {
            let ends_the_game = round.is_last || total >= self.limit;
            if self.format.knockout() && !ends_the_game {
                return;
            }
            // By the number of rivals so far that tie, where none is better: the chance that the game ends, and that it
            // does not unless a further rival is at the limit.
            let (mut ended, mut going_on) = ([0.0; MOST_SEATS], [0.0; MOST_SEATS]);
            (ended[0], going_on[0]) = (f64::from(ends_the_game), f64::from(!ends_the_game));
            for (before, rival) in rivals.iter_mut().enumerate() {
                let ties = rival.compare(total, self.limit);
                for tied in (0..=before).rev() {
                    ended[tied + 1] += ended[tied] * ties;
                    going_on[tied + 1] += going_on[tied] * ties;
                    ended[tied] = ended[tied] * (rival.worse_at_limit + rival.worse_below)
                        + going_on[tied] * rival.worse_at_limit;
                    going_on[tied] *= rival.worse_below;
                }
            }
            take(place, Prospect::of_ties(&ended[..self.seats.len()]));
        }
    }
}

/// A rival's chances against ever lower totals.
struct Rival<'a> {
    /// Its totals that are not worse than the last one compared.
    others: &'a [(u64, f64)],
    /// That it is worse, and has reached the limit or is out; that it is worse and has not.
    worse_at_limit: f64,
    worse_below: f64,
}

impl<'a> Rival<'a> {
    fn new(round: &'a SeatsRound) -> Self {
        Self { others: &round.totals, worse_at_limit: round.out, worse_below: 0.0 }
    }

    /// Goes on to a lower `total`, and returns the chance to tie with it.
    fn compare(&mut self, total: u64, limit: u64) -> f64 {
        while let Some((&(highest, chance), lower)) = self.others.split_last() {
            match highest {
                _ if highest <= total => return if highest == total { chance } else { 0.0 },
                _ if highest >= limit => self.worse_at_limit += chance,
                _ => self.worse_below += chance,
            }
            self.others = lower;
        }
        0.0
    }
}

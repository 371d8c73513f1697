//! The formats, written from docs/rules.md with a state of their own. No step goes through the library.

use shutthebox::{Action, Format, Position, Rules};

use super::naive::NaiveRules;
use super::{faces, tiles};

/// An option that this model does not know is refused, so that no test passes it over.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum NaiveFormat {
    Solo,
    Rounds(Rounds),
    Duel { players: u8 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rounds {
    /// None goes with a limit, and play then takes as many rounds as it needs.
    pub count: Option<u8>,
    pub players: u8,
    #[serde(default)]
    pub shut_wins: bool,
    pub limit: Option<u64>,
    #[serde(default)]
    pub knockout: bool,
    #[serde(default)]
    pub rotate: bool,
    #[serde(default, deserialize_with = "leaked")]
    pub handicap: Option<Totals>,
}

/// They are leaked, so that formats can be copied.
pub type Totals = &'static [u64];

fn leaked<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Totals>, D::Error> {
    serde::Deserialize::deserialize(from).map(|totals: Option<Vec<u64>>| totals.map(|it| &*it.leak()))
}

impl NaiveFormat {
    pub const DUEL: Self = Self::Duel { players: 2 };

    /// The same format in the library.
    pub fn build(self) -> Format {
        serde_json::from_value(serde_json::to_value(self).unwrap()).unwrap()
    }

    /// Whether all players can score 0 in every round, with no count of rounds to stop them.
    pub fn is_endless_under(self, rules: &NaiveRules) -> bool {
        let Rounds { count, players, shut_wins, .. } = self.rounds();
        count.is_none() && !(shut_wins && players > 1) && rules.is_sure_to_shut(&rules.tiles)
    }

    /// The other formats have one turn for each player, and nothing else.
    fn rounds(self) -> Rounds {
        match self {
            Self::Solo => Rounds { count: Some(1), players: 1, ..Rounds::default() },
            Self::Rounds(rounds) => rounds,
            Self::Duel { players } => Rounds { count: Some(1), players, ..Rounds::default() },
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seat {
    pub open: Vec<u8>,
    pub total: u64,
    pub turns_ended: u32,
    pub finished: bool,
    pub knocked_out: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub seats: Vec<Seat>,
    /// Once the game is over, the seat that moved last.
    pub mover: usize,
    pub round: u32,
    /// The roll that waits for an answer.
    pub roll: Option<Vec<u8>>,
    pub winners: Vec<u8>,
}

impl State {
    pub fn is_over(&self) -> bool {
        self.seats.iter().all(|seat| seat.finished)
    }

    pub fn open(&self) -> &[u8] {
        &self.seats[self.mover].open
    }

    /// The same, but for the mover's box and roll.
    pub fn with_turn(&self, open: &[u8], roll: Option<&[u8]>) -> Self {
        let mut state = Self { roll: roll.map(<[u8]>::to_vec), ..self.clone() };
        state.seats[self.mover].open = open.to_vec();
        state
    }

    /// Going round the table from `seat`.
    fn first_with_a_turn(&self, seat: usize) -> usize {
        (seat..).map(|seat| seat % self.seats.len()).find(|&seat| !self.seats[seat].finished).unwrap()
    }
}

#[derive(Clone, Debug)]
pub struct NaiveGame {
    pub rules: NaiveRules,
    pub format: NaiveFormat,
    /// The same rules and format in the library, only for putting questions to it.
    pub built: (Rules, Format),
}

impl NaiveGame {
    pub fn new(rules: NaiveRules, format: NaiveFormat) -> Self {
        Self { built: (rules.build(), format.build()), rules, format }
    }

    pub fn start(&self) -> State {
        let Rounds { players, handicap, .. } = self.format.rounds();
        let seat = |seat: usize| {
            let total = handicap.map_or(0, |totals| totals[seat]);
            Seat { open: self.rules.tiles.clone(), total, turns_ended: 0, finished: false, knocked_out: false }
        };
        State { seats: (0..players.into()).map(seat).collect(), mover: 0, round: 1, roll: None, winners: vec![] }
    }

    /// Every legal action, in canonical order.
    pub fn actions(&self, state: &State) -> Vec<Action> {
        match &state.roll {
            _ if state.is_over() => vec![],
            None => self.rules.dice_options(state.open()).into_iter().map(Action::Roll).collect(),
            Some(roll) => self.rules.legal_moves(state.open(), roll).iter().map(|it| Action::Shut(tiles(it))).collect(),
        }
    }

    pub fn after_roll(&self, state: &State, roll: &[u8]) -> State {
        let mut state = state.clone();
        if self.rules.is_blocked(state.open(), roll) {
            self.end_turn(&mut state);
        } else {
            state.roll = Some(roll.to_vec());
        }
        state
    }

    pub fn after_move(&self, state: &State, shut: &[u8]) -> State {
        let mut state = State { roll: None, ..state.clone() };
        state.seats[state.mover].open.retain(|tile| !shut.contains(tile));
        if state.open().is_empty() {
            self.end_turn(&mut state);
        } else if matches!(self.format, NaiveFormat::Duel { .. }) {
            state.mover = state.first_with_a_turn(state.mover + 1);
        }
        state
    }

    /// As if the mover's turn ended now, with these tiles open.
    pub fn after_turn(&self, state: &State, open: &[u8]) -> State {
        let mut state = state.with_turn(open, None);
        self.end_turn(&mut state);
        state
    }

    fn end_turn(&self, state: &mut State) {
        let (rounds, seat) = (self.format.rounds(), &mut state.seats[state.mover]);
        seat.total += self.rules.score(&seat.open);
        seat.turns_ended += 1;
        seat.finished = Some(seat.turns_ended) == rounds.count.map(u32::from);
        if rounds.shut_wins && rounds.players > 1 && state.open().is_empty() {
            state.seats.iter_mut().for_each(|seat| seat.finished = true);
            state.winners = vec![state.mover as u8];
            return;
        }
        let round_is_over = state.seats.iter().all(|seat| seat.finished || seat.turns_ended == state.round);
        if round_is_over && !state.is_over() {
            apply_limit(rounds, &mut state.seats);
        }
        if state.is_over() {
            let rivals = || (0..).zip(&state.seats).filter(|(_, seat)| rounds.players > 1 && !seat.knocked_out);
            let lowest = rivals().map(|(_, seat)| seat.total).min();
            state.winners = rivals().filter(|(_, seat)| Some(seat.total) == lowest).map(|it| it.0).collect();
            return;
        }
        if matches!(self.format, NaiveFormat::Rounds(_)) {
            state.seats[state.mover].open.clone_from(&self.rules.tiles);
        }
        state.round += u32::from(round_is_over);
        let first = if rounds.rotate { state.round as usize - 1 } else { 0 };
        state.mover = state.first_with_a_turn(if round_is_over { first } else { state.mover + 1 });
    }

    /// The same state in the library, set up from its fields.
    pub fn position(&self, state: &State) -> Position {
        let builder = Position::builder(self.built.0, self.built.1)
            .player(state.mover as u8)
            .round(state.round)
            .boxes(state.seats.iter().map(|seat| tiles(&seat.open)))
            .scores(state.seats.iter().map(|seat| seat.total))
            .finished(state.seats.iter().map(|seat| seat.finished))
            .knocked_out(state.seats.iter().map(|seat| seat.knocked_out));
        state.roll.iter().fold(builder, |builder, roll| builder.faces(faces(roll))).build().unwrap()
    }
}

/// After a whole round, with more to come.
fn apply_limit(rounds: Rounds, seats: &mut [Seat]) {
    let Some(limit) = rounds.limit else { return };
    let below = seats.iter().filter(|seat| seat.total < limit).count();
    let game_ends = if rounds.knockout { below < 2 } else { below < seats.len() };
    for seat in seats.iter_mut().filter(|seat| game_ends || seat.total >= limit) {
        seat.finished = true;
        seat.knocked_out |= !game_ends;
    }
}

//! The formats, written from docs/rules.md with a state of their own. No step goes through the library.

use shutthebox::{Action, Format, Position, Rules};

use super::naive::NaiveRules;
use super::{faces, tiles};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NaiveFormat {
    Solo,
    Rounds { count: u8, players: u8, shut_wins: bool },
    Duel,
}

impl NaiveFormat {
    /// The same format in the library.
    pub fn build(self) -> Format {
        match self {
            Self::Solo => Format::SOLO,
            Self::Rounds { count, players, shut_wins } => Format::rounds(count, players, shut_wins).unwrap(),
            Self::Duel => Format::DUEL,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Seat {
    pub open: Vec<u8>,
    pub total: u64,
    pub turns_left: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub seats: Vec<Seat>,
    /// Once the game is over, the seat that moved last.
    pub mover: usize,
    pub round: u8,
    /// The roll that waits for an answer.
    pub roll: Option<Vec<u8>>,
    pub winners: Vec<u8>,
}

impl State {
    pub fn is_over(&self) -> bool {
        self.seats.iter().all(|seat| seat.turns_left == 0)
    }

    pub fn open(&self) -> &[u8] {
        &self.seats[self.mover].open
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
        let (players, turns_left) = match self.format {
            NaiveFormat::Solo => (1, 1),
            NaiveFormat::Rounds { count, players, .. } => (players, count),
            NaiveFormat::Duel => (2, 1),
        };
        let seat = Seat { open: self.rules.tiles.clone(), total: 0, turns_left };
        State { seats: vec![seat; players.into()], mover: 0, round: 1, roll: None, winners: vec![] }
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
            self.pass_dice(&mut state, true);
        } else {
            state.roll = Some(roll.to_vec());
        }
        state
    }

    pub fn after_move(&self, state: &State, shut: &[u8]) -> State {
        let mut state = State { roll: None, ..state.clone() };
        state.seats[state.mover].open.retain(|tile| !shut.contains(tile));
        let is_shut = state.open().is_empty();
        if is_shut {
            self.end_turn(&mut state);
        }
        self.pass_dice(&mut state, is_shut);
        state
    }

    fn end_turn(&self, state: &mut State) {
        let seat = &mut state.seats[state.mover];
        seat.total += self.rules.score(&seat.open);
        seat.turns_left -= 1;
        if state.seats.len() == 1 {
            return;
        }
        if matches!(self.format, NaiveFormat::Rounds { shut_wins: true, .. }) && state.open().is_empty() {
            state.seats.iter_mut().for_each(|seat| seat.turns_left = 0);
            state.winners = vec![state.mover as u8];
        } else if state.is_over() {
            let lowest = state.seats.iter().map(|seat| seat.total).min().unwrap();
            state.winners = (0..).zip(&state.seats).filter(|(_, seat)| seat.total == lowest).map(|it| it.0).collect();
        }
    }

    /// Gives the dice to whoever rolls next.
    fn pass_dice(&self, state: &mut State, turn_ended: bool) {
        let next = (state.mover + 1) % state.seats.len();
        match self.format {
            NaiveFormat::Duel if state.seats[next].turns_left > 0 => state.mover = next,
            NaiveFormat::Rounds { .. } if turn_ended && !state.is_over() => {
                state.seats[state.mover].open.clone_from(&self.rules.tiles);
                state.round += u8::from(next == 0);
                state.mover = next;
            }
            NaiveFormat::Solo | NaiveFormat::Duel | NaiveFormat::Rounds { .. } => {}
        }
    }

    /// The same state in the library, set up from its fields.
    pub fn position(&self, state: &State) -> Position {
        let builder = Position::builder(self.built.0, self.built.1)
            .player(state.mover as u8)
            .round(state.round)
            .boxes(state.seats.iter().map(|seat| tiles(&seat.open)))
            .scores(state.seats.iter().map(|seat| seat.total))
            .finished(state.seats.iter().map(|seat| seat.turns_left == 0));
        state.roll.iter().fold(builder, |builder, roll| builder.faces(faces(roll))).build().unwrap()
    }
}

//! Starting games, taking the caller's actions, and going round the players until every game is at rest.

use super::caller::{AT_A_TIME, Actions, act, roll_for_caller};
use super::from_table::{SoloGames, Turns};
use super::player::Player;
use super::queues::Queues;
use super::running::{Origin, Running};
use super::setting::Setting;
use super::tables::Tables;
use crate::base::error::Result;
use crate::base::{memory, watch};
use crate::game::format::Format;
use crate::game::format::turn::Seats;
use crate::game::position::Position;
use crate::game::stream::Stream;
use crate::model::SHUT;
use crate::model::legal::Menu;
use crate::model::phase::PhaseNumber;
use crate::model::state::State;

/// The most games that may be away from rest at once.
pub(crate) const MOST_AT_ONCE: usize = 1 << 14;
pub(crate) const PASSES_A_CHECK: usize = 64;

/// Many games side by side. The *place* of a game is its index in `games`, and is what the queues hold.
#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    pub setting: Setting,
    /// All are at rest, except between a step and [`settle`](Self::settle).
    games: Vec<Running>,
    /// What the caller may do in each game that is at rest. This short list spares masks and random actions a pass
    /// through the games.
    menus: Vec<Menu>,
    first_state: State,
    queues: Queues,
    /// The queue that is being played.
    moving: Vec<u32>,
    /// Scratch space for playing from tables.
    turns: Box<Turns>,
}

impl Stepper {
    /// Room for `count` games, none of them begun.
    pub fn new(setting: Setting, count: usize) -> Result<Self> {
        let first_state = State::of(&setting.model, &setting.start);
        let games = memory::filled(Running::new(Origin::default(), &first_state), count)?;
        let menus = memory::filled(Menu::EMPTY, count)?;
        let queues = Queues::new(setting.start.format().players(), count.min(MOST_AT_ONCE))?;
        Ok(Self { setting, games, menus, first_state, queues, moving: Vec::new(), turns: Turns::new() })
    }

    pub fn games(&self) -> &[Running] {
        &self.games
    }

    pub fn menus(&self) -> &[Menu] {
        &self.menus
    }

    /// Replaces a game, and notes its menu.
    pub fn put(&mut self, place: usize, game: Running) {
        (self.games[place], self.menus[place]) = (game, game.state.menu(&self.setting.model));
    }

    pub fn position(&self, game: usize) -> Position {
        self.games[game].position(&self.setting.model, &self.setting.start)
    }

    /// Starts each of these games anew. `origin` names which it is to be, given its place and which it has been.
    #[inline]
    pub fn begin(&mut self, each: impl Iterator<Item = u32>, origin: impl Fn(usize, Origin) -> Origin) {
        // Neighbours mostly have the same seed, and mixing it again would take a quarter of this loop's time.
        let (mut seed, mut dice_of_seed) = (0, Stream::dice(0));
        for place in each {
            let game = &mut self.games[place as usize];
            let origin = origin(place as usize, game.origin);
            if origin.seed != seed {
                (seed, dice_of_seed) = (origin.seed, Stream::dice(origin.seed));
            }
            *game = Running { origin, dice: dice_of_seed.branch(origin.index), steps: 0, state: self.first_state };
            self.queues.push(place, &self.first_state.turn);
        }
    }

    /// Plays `count` games from start to end, the `first` and those that follow it, and tells `over` of each.
    #[inline]
    pub fn play_through(
        &mut self,
        players: &[Option<Player<'_>>],
        first: Origin,
        count: usize,
        mut over: impl FnMut(usize, &State),
    ) -> Result<()> {
        let (model, mut end) = (&*self.setting.model, self.first_state);
        let is_one_turn = self.setting.start.format() == Format::SOLO && end.phase == PhaseNumber::BEFORE_ROLL;
        if let [Some(Player { strategy, tables: Some(Tables::One(table)) })] = players
            && is_one_turn
        {
            let games = SoloGames { first, count, open: end.open as usize, table, own_seed: strategy.seed() };
            end.end_turn(model, Format::SOLO);
            self.turns.play_alone(&self.setting, games, move |place, last| {
                (end.open, end.totals[0]) = (last as u32, model.score(last));
                over(place, &end);
            });
            return Ok(());
        }
        self.begin(0..count as u32, |place, _| Origin { index: first.index + place as u64, ..first });
        self.settle(players).map(|ends| ends.for_each(|(place, end)| over(place, end)))
    }

    /// Starts a game anew from a position that is not over, and brings it to rest. Errors are as [`settle`](Self::settle)'s.
    pub fn set_up(&mut self, place: usize, position: &Position, players: &[Option<Player<'_>>]) -> Result<()> {
        self.put(place, Running::set_up(&self.setting.model, self.games[place].origin, position)?);
        if position.faces().is_none() || players[usize::from(position.player())].is_some() {
            self.queues.push(place as u32, &position.turn());
        }
        self.settle(players).map(drop)
    }

    /// Takes the caller's action in each game from the `first` on, by its number. A game that is `idle` or does not allow
    /// its action stays as it is, and goes to `refused`.
    pub fn act(
        &mut self,
        first: usize,
        numbers: &[i64],
        idle: &[bool],
        players: &[Option<Player<'_>>],
        refused: &mut Vec<u32>,
    ) {
        let seats = (0..)
            .zip(players)
            .filter(|(_, player)| player.is_none())
            .fold(Seats::NONE, |seats, (seat, _)| seats.with(seat));
        for (done, numbers) in (0..).step_by(AT_A_TIME).zip(numbers.chunks(AT_A_TIME)) {
            let actions = Actions { first: first + done, numbers, idle: &idle[done..], seats };
            let Self { setting, games, menus, queues, .. } = self;
            act(&setting.model, setting.start.format(), &actions, games, menus, queues, refused);
        }
    }

    /// Plays on until every game is at rest, and gives the place and the end of each that has ended since the last call.
    /// `players` has an entry for each seat, which is none for the caller's.
    ///
    /// # Errors
    /// A strategy's. The games that were not at rest are then left half played, and must be put back or begun anew.
    #[inline]
    pub fn settle(&mut self, players: &[Option<Player<'_>>]) -> Result<impl Iterator<Item = (usize, &State)>> {
        self.go_round(players).inspect_err(|_| self.queues.clear())?;
        let over = self.queues.take_over().iter().map(|&place| place as usize);
        let pass_alone = self.setting.model.menu(SHUT, PhaseNumber::OVER);
        over.clone().for_each(|place| self.menus[place] = pass_alone);
        Ok(over.map(|place| (place, &self.games[place].state)))
    }

    fn go_round(&mut self, players: &[Option<Player<'_>>]) -> Result<()> {
        let Self { setting, games, menus, queues, moving, turns, .. } = self;
        let mut passes = 0;
        while queues.has_movers() {
            watch::check_every(PASSES_A_CHECK, passes)?;
            passes += 1;
            for (seat, player) in players.iter().enumerate() {
                queues.take_movers(seat).clone_into(moving);
                match player {
                    _ if moving.is_empty() => {}
                    Some(player) => player.play(setting, turns, games, moving, queues)?,
                    None => roll_for_caller(&setting.model, setting.start.format(), moving, games, menus, queues),
                }
            }
        }
        Ok(())
    }
}

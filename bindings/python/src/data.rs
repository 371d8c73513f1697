//! Values, results and errors as JSON. Python's objects fill in the core's forms, and the core writes them.

use std::collections::BTreeMap;

use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;
use shutthebox::data::{self, ByScore, Details};
use shutthebox::{Action, ErrorCode, Faces, Fact, Position, Reason, Record, Tiles, to_data};

use crate::action::{self, PyAction};
use crate::error::Result;
use crate::format::PyFormat;
use crate::game::PyGame;
use crate::position::{self, PyPosition};
use crate::read::{self, Any};
use crate::records::PyRecords;
use crate::rules::{self, PyRules};
use crate::simulation;

/// The JSON of one value, result or error, or None for anything else.
#[pyfunction(name = "_to_json")]
pub fn to_json(value: &Any<'_>) -> Result<Option<String>> {
    Ok(Some(if let Ok(action) = value.cast::<PyAction>() {
        to_data(&action.get().0)
    } else if let Ok(position) = value.cast::<PyPosition>() {
        to_data(&position.get().0)
    } else if let Ok(rules) = value.cast::<PyRules>() {
        to_data(&rules.get().0)
    } else if let Ok(format) = value.cast::<PyFormat>() {
        to_data(&format.get().0)
    } else if let Ok(game) = value.cast::<PyGame>() {
        to_data(&*game.get().0.lock())
    } else if let Ok(records) = value.cast::<PyRecords>() {
        to_data(&*records.get().0.lock())
    } else {
        return result_to_json(&Fields(value.clone()));
    }))
}

fn result_to_json(it: &Fields<'_>) -> Result<Option<String>> {
    let Some(class) = it.class()? else { return Ok(None) };
    Ok(Some(match &*class {
        "Roll" => to_data(&roll(it)?),
        "Outcome" => to_data(&outcome(it)?),
        "RollEvent" => to_data(&roll_event(it)?),
        "ShutEvent" => to_data(&data::Event { tiles: Some(it.tiles("tiles")?), ..event(it, "shut")? }),
        "TurnEndEvent" => to_data(&data::Event { score: Some(it.get("score")?), ..event(it, "turn_end")? }),
        "Record" => to_data(&record(it)?),
        "Choice" => to_data(&choice(it)?),
        "Mistake" => to_data(&mistake(it)?),
        "Evaluation" => to_data(&evaluation(it)?),
        "MatchEvaluation" => to_data(&match_evaluation(it)?),
        "Simulation" => to_data(&simulation::read_simulation(&it.0)?),
        "MatchSimulation" => to_data(&simulation::read_match_simulation(&it.0)?),
        "ReviewStep" => to_data(&review_step(it)?),
        "PlayerReview" => to_data(&player_review(it)?),
        "Review" => to_data(&review(it)?),
        _ => return Ok(refusal(it)?.as_ref().map(to_data)),
    }))
}

/// An object that may be of a class in `shutthebox.results` or `shutthebox.errors`.
struct Fields<'py>(Any<'py>);

impl<'py> Fields<'py> {
    /// The name of that class.
    fn class(&self) -> PyResult<Option<String>> {
        for class in self.0.get_type().mro() {
            let module = class.getattr("__module__")?;
            if module.eq("shutthebox.results")? || module.eq("shutthebox.errors")? {
                return class.getattr("__name__")?.extract().map(Some);
            }
        }
        Ok(None)
    }

    fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<T> {
        self.0.getattr(name)?.extract().map_err(Into::into)
    }

    fn tiles(&self, name: &str) -> Result<Tiles> {
        read::tiles(&self.0.getattr(name)?)
    }

    fn faces(&self) -> Result<Faces> {
        read::faces(&self.0.getattr("faces")?)
    }

    fn action(&self, name: &str) -> Result<Action> {
        action::read(&self.0.getattr(name)?)
    }

    fn position(&self) -> Result<Position> {
        position::read(&self.0.getattr("position")?)
    }

    fn each<T>(&self, name: &str, form: fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.0.getattr(name)?.try_iter()?.map(|item| form(&Self(item?))).collect()
    }
}

fn roll(it: &Fields<'_>) -> Result<data::Roll> {
    Ok(data::Roll { faces: it.faces()?, total: it.get("total")?, blocked: it.get("blocked")? })
}

fn outcome(it: &Fields<'_>) -> Result<data::Outcome> {
    let (total, ways, probability) = (it.get("total")?, it.get("ways")?, it.get("probability")?);
    Ok(data::Outcome { faces: it.faces()?, total, ways, probability })
}

/// What events of every kind have.
fn event(it: &Fields<'_>, kind: &'static str) -> Result<data::Event> {
    Ok(data::Event {
        kind,
        player: it.get("player")?,
        round: it.get("round")?,
        open: it.tiles("open")?,
        faces: None,
        total: None,
        blocked: None,
        supplied: None,
        tiles: None,
        score: None,
    })
}

fn roll_event(it: &Fields<'_>) -> Result<data::Event> {
    let (total, blocked, supplied) = (it.get("total")?, it.get("blocked")?, it.get("supplied")?);
    Ok(data::Event { faces: Some(it.faces()?), total, blocked, supplied, ..event(it, "roll")? })
}

fn record(it: &Fields<'_>) -> Result<Record> {
    let rules = rules::read(Some(&it.0.getattr("rules")?))?;
    Ok(Record::new(rules, read::name(&it.0.getattr("format")?, "format")?, it.tiles("open")?)?)
}

fn choice(it: &Fields<'_>) -> Result<data::Choice> {
    let (value, loss, best) = (it.get("value")?, it.get("loss")?, it.get("best")?);
    Ok(data::Choice { action: it.action("action")?, value, loss, best })
}

fn mistake(it: &Fields<'_>) -> Result<data::Mistake> {
    let position = it.position()?;
    Ok(data::Mistake {
        open: position.open(),
        faces: position.faces(),
        action: it.action("action")?,
        best: it.action("best")?,
        loss: it.get("loss")?,
        probability: it.get("probability")?,
    })
}

fn evaluation(it: &Fields<'_>) -> Result<data::Evaluation> {
    Ok(data::Evaluation {
        expected_score: it.get("expected_score")?,
        shut_probability: it.get("shut_probability")?,
        distribution: ByScore(it.get::<BTreeMap<u64, f64>>("distribution")?.into_iter().collect()),
        regret: it.get("regret")?,
        mistakes: it.each("mistakes", mistake)?,
        objective: it.get("objective")?,
        value: it.get("value")?,
        expected_rolls: it.get("expected_rolls")?,
        reach: it.get("reach")?,
    })
}

fn match_evaluation(it: &Fields<'_>) -> Result<data::MatchEvaluation> {
    let (win, draw, loss) = (it.get("win")?, it.get("draw")?, it.get("loss")?);
    Ok(data::MatchEvaluation { win, draw, loss, equity: it.get("equity")?, shares: it.get("shares")? })
}

fn review_step(it: &Fields<'_>) -> Result<data::ReviewStep> {
    let position = it.position()?;
    Ok(data::ReviewStep {
        player: position.player(),
        round: position.round(),
        open: position.open(),
        faces: read::optional(Some(&it.0.getattr("faces")?), read::faces)?,
        action: it.action("action")?,
        best: it.action("best")?,
        loss: it.get("loss")?,
        luck: it.get("luck")?,
        value: it.get("value")?,
        had_choice: it.get("had_choice")?,
    })
}

fn player_review(it: &Fields<'_>) -> Result<data::PlayerReview> {
    let (start, luck, loss, result) = (it.get("start")?, it.get("luck")?, it.get("loss")?, it.get("result")?);
    Ok(data::PlayerReview { start, luck, loss, result })
}

fn review(it: &Fields<'_>) -> Result<data::Review> {
    let (players, steps) = (it.each("players", player_review)?, it.each("steps", review_step)?);
    Ok(data::Review { unit: it.get("unit")?, players, steps })
}

/// None if it has no code of the library's, as the base class of the errors has not.
fn refusal(it: &Fields<'_>) -> Result<Option<data::Refusal>> {
    let name = |field| it.get::<String>(field).unwrap_or_default();
    let (code, reason) = (name("code"), name("reason"));
    let Some(&code) = ErrorCode::ALL.iter().find(|known| known.name() == code) else { return Ok(None) };
    let reason = Reason::ALL.iter().copied().find(|known| known.name() == reason);
    let detail = |name| Ok((name, fact(&it.0.getattr("details")?.get_item(name)?)?));
    let details = reason.into_iter().flat_map(Reason::details).map(detail).collect::<Result<_>>()?;
    Ok(Some(data::Refusal { code, message: it.0.to_string(), reason, details: Details(details) }))
}

fn fact(value: &Any<'_>) -> PyResult<Fact> {
    let plain = value.extract().map(Fact::Number).or_else(|_| value.extract().map(Fact::Text));
    plain.or_else(|_| value.extract().map(Fact::Numbers))
}

//! An action as data: `{"kind": "roll", "dice": 2}` or `{"kind": "shut", "tiles": [3, 5]}`.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::error::{ErrorCode, Result, refuse};
use crate::base::json;
use crate::game::action::Action;
use crate::game::tiles::Tiles;

/// A decision.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Written {
    Roll { dice: u8 },
    Shut { tiles: Tiles },
}

/// Its numbers are checked afterwards, so that they are refused as in any other call.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an action")]
struct Given {
    kind: String,
    dice: Option<i64>,
    tiles: Option<Vec<i64>>,
}

impl Given {
    fn check(self) -> Result<Action> {
        let at_fault = match (&*self.kind, self.dice, self.tiles) {
            ("roll", Some(dice), None) => return Action::roll(dice),
            ("shut", None, Some(tiles)) => return Tiles::new(tiles).map(Action::Shut),
            ("roll", None, _) | ("shut", Some(_), _) => "dice",
            ("roll" | "shut", ..) => "tiles",
            _ => "kind",
        };
        refuse!(InvalidArgument, because DamagedField(at_fault), "an action has the kind \"roll\" and dice, or \"shut\" and tiles")
    }
}

impl Action {
    /// Reads an action from JSON, as [`to_data`](crate::to_data) writes it.
    ///
    /// # Errors
    /// [`ErrorCode::InvalidArgument`] if it has another shape; as [`Action::roll`] and [`Tiles::new`].
    pub fn from_json(text: &str) -> Result<Self> {
        json::read::<Given>(text, "action", ErrorCode::InvalidArgument)?.check()
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Roll(dice) => Written::Roll { dice },
            Self::Shut(tiles) => Written::Shut { tiles },
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Given::deserialize(deserializer)?.check().map_err(de::Error::custom)
    }
}

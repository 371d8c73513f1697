//! Options as the fields of a JSON object.

use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Kind, Row, Value};
use crate::base::error::{Result, quoted};

/// Writes each option that has a value to write.
pub(crate) fn write_entries<M: SerializeMap>(
    map: &mut M,
    entries: impl Iterator<Item = (&'static Row, Value)>,
) -> Result<(), M::Error> {
    for (row, value) in entries {
        match (value, row.kind) {
            (Value::Flag(flag), _) => map.serialize_entry(row.name, &flag),
            (Value::Number(number), _) => map.serialize_entry(row.name, &number),
            (Value::Name(place), Kind::Name(names)) => map.serialize_entry(row.name, names.all[place]),
            (Value::Numbers(numbers), _) => map.serialize_entry(row.name, &numbers),
            (Value::Answers(answers), _) => {
                let key = |faces: &[i64]| faces.iter().map(i64::to_string).collect::<Vec<_>>().join("+");
                map.serialize_entry(
                    row.name,
                    &Entries(answers.into_iter().map(|(faces, it)| (key(&faces), it)).collect()),
                )
            }
            (Value::Points(points), _) => map.serialize_entry(
                row.name,
                &Entries(points.into_iter().map(|(tile, it)| (tile.to_string(), it)).collect()),
            ),
            (Value::None | Value::Name(_), _) => map.serialize_entry(row.name, &()),
        }?;
    }
    Ok(())
}

/// An object whose fields keep their order.
struct Entries<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for Entries<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// The value of each row that the object has. `names` are those of the rows, and `expecting` is what the object is.
pub(crate) fn read_map<'de, D: Deserializer<'de>>(
    deserializer: D,
    rows: &[Row],
    names: &'static [&'static str],
    expecting: &'static str,
) -> Result<Vec<Option<Value>>, D::Error> {
    deserializer.deserialize_map(Object { rows, names, expecting })
}

struct Object<'a> {
    rows: &'a [Row],
    names: &'static [&'static str],
    expecting: &'static str,
}

impl<'de> Visitor<'de> for Object<'_> {
    type Value = Vec<Option<Value>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expecting)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut values = vec![None; self.rows.len()];
        while let Some(key) = map.next_key::<String>()? {
            let Some(place) = self.rows.iter().position(|row| row.name == key) else {
                return Err(de::Error::unknown_field(&key, self.names));
            };
            if values[place].is_some() {
                return Err(de::Error::duplicate_field(self.rows[place].name));
            }
            values[place] = Some(map.next_value_seed(&self.rows[place])?);
        }
        Ok(values)
    }
}

impl<'de> DeserializeSeed<'de> for &Row {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl Row {
    fn accept<E: de::Error>(&self, fits: bool, value: Value, found: de::Unexpected<'_>) -> Result<Value, E> {
        if fits { Ok(value) } else { Err(E::invalid_type(found, &self)) }
    }

    /// The fields of an object, whose keys `parse` reads as what is `expected`.
    fn entries<'de, A: MapAccess<'de>, K, V: Deserialize<'de>>(
        &self,
        mut map: A,
        expected: &str,
        parse: fn(&str) -> Option<K>,
    ) -> Result<Vec<(K, V)>, A::Error> {
        let mut entries = Vec::new();
        while let Some(text) = map.next_key::<String>()? {
            let refusal = |cause: &dyn fmt::Display| {
                de::Error::custom(format_args!("{} at {}: {cause}", self.name, quoted(&text)))
            };
            let key = parse(&text).ok_or_else(|| refusal(&format_args!("expected {expected}")))?;
            entries.push((key, map.next_value().map_err(|error| refusal(&error))?));
        }
        Ok(entries)
    }
}

impl<'de> Visitor<'de> for &Row {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = match self.kind {
            Kind::Flag => "a boolean",
            Kind::Number => "a whole number",
            Kind::Name(_) => "a string",
            Kind::Numbers | Kind::BySeat => "a list of whole numbers",
            Kind::Answers => "an object with a list of answers for each roll",
            Kind::Points => "an object with the points of each tile",
            Kind::Tiles => "a number of tiles or a list of tiles",
        };
        write!(f, "{expected} for {}", self.name)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Value, E> {
        self.accept(self.may_be_none, Value::None, de::Unexpected::Unit)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Value, E> {
        self.accept(matches!(self.kind, Kind::Flag), Value::Flag(flag), de::Unexpected::Bool(flag))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        self.accept(
            matches!(self.kind, Kind::Number | Kind::Tiles),
            Value::Number(number),
            de::Unexpected::Signed(number),
        )
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        self.visit_i64(number.try_into().map_err(|_| E::custom(format_args!("{} is out of range", self.name)))?)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        let Kind::Name(names) = self.kind else { return Err(E::invalid_type(de::Unexpected::Str(text), &self)) };
        names.parse(text).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        self.accept(matches!(self.kind, Kind::Numbers | Kind::Tiles | Kind::BySeat), Value::None, de::Unexpected::Seq)?;
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Value::Numbers)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Value, A::Error> {
        let faces =
            |key: &str| key.split(['+', ',', ' ']).filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect();
        match self.kind {
            Kind::Answers => self.entries(map, "a roll such as \"3+5\"", faces).map(Value::Answers),
            Kind::Points => self.entries(map, "a tile", |key| key.trim().parse().ok()).map(Value::Points),
            _ => Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
        }
    }
}

//! An application's notes on a game.

use serde::de::{self, MapAccess, Visitor};

use crate::base::error::{Result, quoted, refuse};

/// Strings that are saved with a game and that the library never reads, such as who sits where.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Meta(Vec<(String, String)>);

impl Meta {
    /// The most entries.
    pub const MAX_ENTRIES: usize = 64;
    /// The most bytes of UTF-8 in all keys and values together.
    pub const MAX_BYTES: usize = 16 << 10;

    fn find(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(key))
    }

    /// The value under `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.find(key).ok().map(|at| self.0[at].1.as_str())
    }

    /// Sets or replaces the value under `key`.
    ///
    /// # Errors
    /// [`ErrorCode::TooLarge`](crate::ErrorCode::TooLarge) if the notes would pass a limit;
    /// [`InvalidArgument`](crate::ErrorCode::InvalidArgument) for a NUL, at which C would stop reading.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        if key.bytes().chain(value.bytes()).any(|byte| byte == 0) {
            refuse!(InvalidArgument, "meta cannot hold a NUL character, and {} has one", quoted(key));
        }
        let kept = || self.iter().filter(|&(other, _)| other != key).chain([(key, value)]);
        let (entries, bytes) = (Self::MAX_ENTRIES, Self::MAX_BYTES);
        if kept().count() > entries || kept().map(|(key, value)| key.len() + value.len()).sum::<usize>() > bytes {
            refuse!(TooLarge, "meta holds at most {entries} entries and {bytes} bytes; {} does not fit", quoted(key));
        }
        match self.find(key) {
            Ok(at) => self.0[at].1 = value.to_owned(),
            Err(at) => self.0.insert(at, (key.to_owned(), value.to_owned())),
        }
        Ok(())
    }

    /// Removes the value under `key`, and returns it.
    pub fn remove(&mut self, key: &str) -> Option<String> {
        self.find(key).ok().map(|at| self.0.remove(at).1)
    }

    /// The entries, sorted by key.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}

impl serde::Serialize for Meta {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> serde::Deserialize<'de> for Meta {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries;

        impl<'de> Visitor<'de> for Entries {
            type Value = Meta;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("meta, a map of strings")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Meta, A::Error> {
                let mut meta = Meta::default();
                while let Some((key, value)) = map.next_entry::<String, String>()? {
                    if meta.get(&key).is_some() {
                        return Err(de::Error::custom(format_args!("meta has the key {} twice", quoted(&key))));
                    }
                    meta.set(&key, &value).map_err(de::Error::custom)?;
                }
                Ok(meta)
            }
        }

        deserializer.deserialize_map(Entries)
    }
}

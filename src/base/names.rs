//! Enums whose variants have one name in every language and in saves.

use super::error::{ErrorCode, Result, quoted, refuse};

/// Declares an enum with `ALL`, `name`, `Display` and `Serialize`. With `parse(what, code)` it can be read back too,
/// and a variant may have a second name for that: `Evens = "evens" | "even_stevens"`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $Enum:ident $(parse($what:literal, $code:ident))? {
            $($(#[$variant_meta:meta])* $Variant:ident = $name:literal $(| $alias:literal)?,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum $Enum {
            $($(#[$variant_meta])* $Variant,)+
        }

        impl $Enum {
            /// Every variant. Later releases only append to this list.
            pub const ALL: &[Self] = &[$(Self::$Variant),+];
            const NAMES: &[&str] = &[$($name),+];

            #[allow(dead_code, reason = "not every enum is parsed")]
            const ALIASES: &[(&str, Self)] = &[$($(($alias, Self::$Variant),)?)+];

            /// The name that every language and every save uses.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $Enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl serde::Serialize for $Enum {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        $(
            impl $Enum {
                /// What an unknown name is called, and the code that it is refused with.
                const REFUSAL: (&str, $crate::ErrorCode) = ($what, $crate::ErrorCode::$code);
            }

            impl std::str::FromStr for $Enum {
                type Err = $crate::Error;

                /// Reads a name in any letter case, with `-`, `_` or a space.
                fn from_str(text: &str) -> $crate::Result<Self> {
                    if let Some(&(_, named)) = Self::ALIASES.iter().find(|(alias, _)| $crate::base::names::spells(text, alias)) {
                        return Ok(named);
                    }
                    $crate::base::names::find(text, Self::NAMES, Self::REFUSAL.0, Self::REFUSAL.1).map(|at| Self::ALL[at])
                }
            }

            impl<'de> serde::Deserialize<'de> for $Enum {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
                }
            }
        )?
    };
}
pub(crate) use named_enum;

pub(crate) fn spells(text: &str, name: &str) -> bool {
    let plain = |byte: u8| if b"- ".contains(&byte) { b'_' } else { byte.to_ascii_lowercase() };
    text.trim_ascii().bytes().map(plain).eq(name.bytes())
}

pub(crate) fn find(text: &str, names: &[&str], what: &str, code: ErrorCode) -> Result<usize> {
    match names.iter().position(|name| spells(text, name)) {
        Some(at) => Ok(at),
        None => {
            refuse!(code, because UnknownName(text), "unknown {what} {}; choose from {}", quoted(text), names.join(", "))
        }
    }
}

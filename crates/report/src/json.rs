//! JSON for the library's types. A pair is `[x, y]`.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use sumprod::Pair;

/// `[x, y]`.
pub fn pair(pair: Pair) -> [u32; 2] {
    [pair.x(), pair.y()]
}

/// A list of those.
pub fn pairs(pairs: &[Pair]) -> Vec<[u32; 2]> {
    pairs.iter().copied().map(pair).collect()
}

/// A list whose items are made one at a time, as they are written.
pub(crate) struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// An object that holds its values as they are, where `json!` would copy them all into a tree.
pub trait Object: Serialize + Sized {
    /// Adds its fields to `map`.
    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;

    /// The object with one more field.
    fn with<V: Serialize>(self, key: &'static str, value: V) -> With<Self, V> {
        self.with_any(key, Some(value))
    }

    /// The same, unless there is no value.
    fn with_any<V: Serialize>(self, key: &'static str, value: Option<V>) -> With<Self, V> {
        With { earlier: self, key, value }
    }
}

/// The object that has no field.
#[derive(Debug)]
pub(crate) struct Empty;

impl Object for Empty {
    fn write_fields<M: SerializeMap>(&self, _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl Serialize for Empty {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_map(None)?.end()
    }
}

/// An object with its last field.
#[derive(Debug)]
pub struct With<O, V> {
    earlier: O,
    key: &'static str,
    value: Option<V>,
}

impl<O: Object, V: Serialize> Object for With<O, V> {
    fn write_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.earlier.write_fields(map)?;
        self.value.as_ref().map_or(Ok(()), |value| map.serialize_entry(self.key, value))
    }
}

impl<O: Object, V: Serialize> Serialize for With<O, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write_fields(&mut map)?;
        map.end()
    }
}

/// Writes one value on a line of its own.
pub fn write(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

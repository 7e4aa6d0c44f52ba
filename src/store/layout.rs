//! JSON laid out for reading and diffing: an item a line down to some depth, and compact below it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

struct Shallow {
    /// How many levels get a line for each item.
    levels: usize,
    depth: usize,
    has_items: bool,
}

pub fn write(out: &mut impl Write, value: &impl Serialize, levels: usize) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(out, Shallow { levels, depth: 0, has_items: false });
    Ok(value.serialize(&mut serializer)?)
}

impl Shallow {
    fn new_line<W: ?Sized + Write>(&self, out: &mut W, indent: usize) -> io::Result<()> {
        if self.depth <= self.levels { out.write_all(&b"\n                "[..=indent.min(16)]) } else { Ok(()) }
    }

    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        (self.depth, self.has_items) = (self.depth + 1, false);
        out.write_all(bracket)
    }

    fn item<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.has_items = true;
        out.write_all(if first { b"" } else { b"," })?;
        self.new_line(out, self.depth)
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.has_items {
            self.new_line(out, self.depth - 1)?;
        }
        (self.depth, self.has_items) = (self.depth - 1, true);
        out.write_all(bracket)
    }
}

impl Formatter for Shallow {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, b"{")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.item(out, first)
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }
}

//! The words of a cell, without its Markdown or HTML.

use pulldown_cmark::{Event, Options, Parser};

use crate::text::single_spaced;

const INLINE_TAGS: [&str; 14] =
    ["a", "b", "i", "u", "s", "em", "strong", "span", "sup", "sub", "code", "small", "font", "mark"];
const BREAKING_TAGS: [&str; 20] = [
    "br",
    "p",
    "div",
    "ul",
    "ol",
    "li",
    "hr",
    "img",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "table",
    "tbody",
    "tr",
    "td",
    "section",
    "blockquote",
];

pub(super) fn from_markdown(cell: &str) -> String {
    if !cell.contains(['*', '_', '`', '[', '<', '&', '\\', '~']) {
        return single_spaced(cell);
    }
    // The bar keeps "1. " or "# " from starting a block, and the star of 2d6*10 is no emphasis.
    let mut source = String::from("| ");
    for (at, letter) in cell.char_indices() {
        let is_digit = |c: char| c.is_ascii_digit();
        if letter == '*' && cell[..at].ends_with(is_digit) && cell[at + 1..].starts_with(is_digit) {
            source.push('\\');
        }
        source.push(letter);
    }
    let mut words = String::new();
    for event in Parser::new_ext(&source, Options::empty()) {
        match event {
            Event::Text(text) => words += &text,
            Event::Code(code) => words += code.strip_prefix("dice:").unwrap_or(&code),
            Event::InlineHtml(tag) => words += in_place_of(&tag),
            _ => {}
        }
    }
    single_spaced(words.strip_prefix('|').unwrap_or(&words))
}

pub(super) fn from_html(html: &str) -> String {
    let mut words = String::new();
    for (at, piece) in html.split('<').enumerate() {
        let (tag, text) = piece.split_at(if at == 0 { 0 } else { piece.find('>').map_or(0, |end| end + 1) });
        if at > 0 {
            words += in_place_of(&format!("<{tag}"));
        }
        words += &html_escape::decode_html_entities(text);
    }
    single_spaced(&words)
}

/// Angle brackets that are no HTML, as in `<name>`, are the GM's text.
fn in_place_of(tag: &str) -> &str {
    let name = tag.trim_start_matches(['<', '/']).split(['>', '/', ' ']).next().unwrap_or_default().to_lowercase();
    match name.as_str() {
        name if INLINE_TAGS.contains(&name) || name.starts_with("!--") => "",
        name if BREAKING_TAGS.contains(&name) => " ",
        _ => tag,
    }
}

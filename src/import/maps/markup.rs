//! XML and HTML, as map files hold them.

use std::borrow::Cow;

/// Turns `&amp;`, `&#233;` and their like into the characters that they stand for.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    html_escape::decode_html_entities(text)
}

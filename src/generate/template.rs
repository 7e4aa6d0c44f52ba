//! The templates that names and lines are written in. `assets/generate/words.toml` explains them.

use std::collections::BTreeMap;

/// A position in [`Grammar::choices`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ChoiceId(pub usize);

/// A position in [`Grammar::lists`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ListId(pub usize);

pub enum Piece {
    Text(&'static str),
    /// `[this|that]`
    Choice(ChoiceId),
    /// `{list}`
    Fresh(ListId),
    /// `{=list}`, which is the same words throughout one place.
    Kept(ListId),
}

/// Every template, parsed.
#[derive(Default)]
pub struct Grammar {
    /// For each choice, its options.
    pub choices: Vec<Vec<Vec<Piece>>>,
    /// For each list, its versions: what follows the `@`, and the choice.
    pub lists: Vec<Vec<(&'static str, ChoiceId)>>,
    pub names: BTreeMap<&'static str, ListId>,
}

impl Grammar {
    /// Adds a list, or one version of it such as `tree@swamp`.
    pub fn define(&mut self, name: &'static str, template: &'static str) {
        let mut parts = name.split('@');
        let list = self.list(parts.next().unwrap_or(name));
        let choice = self.parse(template);
        self.lists[list.0].extend(parts.map(|version| (version, choice)));
        if !name.contains('@') {
            self.lists[list.0].push(("", choice));
        }
    }

    pub fn parse(&mut self, template: &'static str) -> ChoiceId {
        self.choice(&mut template.trim())
    }

    fn list(&mut self, name: &'static str) -> ListId {
        *self.names.entry(name).or_insert_with(|| {
            self.lists.push(Vec::new());
            ListId(self.lists.len() - 1)
        })
    }

    /// Reads options up to a closing bracket or the end.
    fn choice(&mut self, rest: &mut &'static str) -> ChoiceId {
        let (mut options, mut pieces) = (Vec::new(), Vec::new());
        loop {
            let end = rest.bytes().position(|byte| b"[]{|\n".contains(&byte)).unwrap_or(rest.len());
            let (text, mark) = (&rest[..end], rest.as_bytes().get(end));
            *rest = rest.get(end + 1..).unwrap_or_default();
            pieces.extend((!text.is_empty()).then_some(Piece::Text(text)));
            match mark {
                Some(b'[') => pieces.push(Piece::Choice(self.choice(rest))),
                Some(b'{') => {
                    let (name, after) = rest.split_once('}').expect("the built-in templates close their braces");
                    *rest = after;
                    pieces.push(match name.strip_prefix('=') {
                        Some(name) => Piece::Kept(self.list(name)),
                        None => Piece::Fresh(self.list(name)),
                    });
                }
                Some(b'|' | b'\n') => options.push(std::mem::take(&mut pieces)),
                _ => break,
            }
        }
        options.push(pieces);
        self.choices.push(options);
        ChoiceId(self.choices.len() - 1)
    }
}

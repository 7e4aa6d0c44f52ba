//! The difference between two JSON values, so that a new field of `Play` gets undo with no code of its own.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A `/`-separated path, and the value there before and after. Null is an absent field or element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Patch(pub String, Value, Value);

pub fn between(old: &Value, new: &Value) -> Vec<Patch> {
    let mut patches = Vec::new();
    collect(&mut String::new(), old, new, &mut patches);
    patches
}

fn collect(path: &mut String, old: &Value, new: &Value, patches: &mut Vec<Patch>) {
    let mut descend = |path: &mut String, part: &str, old: Option<&Value>, new: Option<&Value>| {
        if old != new {
            let length = path.len();
            path.extend([if length == 0 { "" } else { "/" }, part]);
            collect(path, old.unwrap_or(&Value::Null), new.unwrap_or(&Value::Null), patches);
            path.truncate(length);
        }
    };
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                descend(path, key, old.get(key), new.get(key));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() || new.starts_with(old) => {
            new.iter().enumerate().for_each(|(at, item)| descend(path, &at.to_string(), old.get(at), Some(item)));
        }
        _ => patches.push(Patch(path.clone(), old.clone(), new.clone())),
    }
}

pub fn redo(root: &mut Value, patches: &[Patch]) -> Result<(), String> {
    patches.iter().try_for_each(|Patch(path, _, after)| set(root, path, after))
}

pub fn undo(root: &mut Value, patches: &[Patch]) -> Result<(), String> {
    patches.iter().rev().try_for_each(|Patch(path, before, _)| set(root, path, before))
}

fn set(root: &mut Value, path: &str, value: &Value) -> Result<(), String> {
    let (parent, last) =
        path.rsplit_once('/').map_or((String::new(), path), |(parent, last)| (format!("/{parent}"), last));
    match (root.pointer_mut(&parent), last.parse::<usize>()) {
        (Some(Value::Object(fields)), _) if value.is_null() => drop(fields.remove(last)),
        (Some(Value::Object(fields)), _) => drop(fields.insert(last.to_owned(), value.clone())),
        (Some(Value::Array(items)), Ok(at)) if value.is_null() => items.truncate(at),
        (Some(Value::Array(items)), Ok(at)) if at == items.len() => items.push(value.clone()),
        (Some(Value::Array(items)), Ok(at)) if at < items.len() => items[at] = value.clone(),
        _ => return Err(format!("play has no {path}")),
    }
    Ok(())
}

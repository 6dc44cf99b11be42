//! Upgraders of state and of identities.

use crate::hook::prelude::*;

/// Gives a new attribute the value of the one that it was split from, unless it has its own.
#[hook]
pub fn fill_state(state: &mut Json, name: &str, from: &str) -> Result<()> {
    if state.at(name).is_null() {
        state.set(name, state.at(from).clone());
    }
    Ok(())
}

/// Gives a new attribute the text that was implied before it existed.
#[hook]
pub fn set_state(state: &mut Json, name: &str, text: &str) -> Result<()> {
    state.set(name, text);
    Ok(())
}

/// Moves an attribute's text, unless it is empty, to the one that succeeds it, behind a prefix.
#[hook]
pub fn move_state(state: &mut Json, name: &str, from: &str, prefix: &str) -> Result<()> {
    if let Some(text) = state.at(from).as_str().filter(|text| !text.is_empty()) {
        state.set(name, format!("{prefix}{text}"));
        state.remove(from);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_attribute_without_a_value_is_filled() -> Result<()> {
        let mut state = json!({"old": 1, "own": 2});
        fill_state(&mut state, "new", "old")?;
        fill_state(&mut state, "own", "old")?;
        assert_eq!(state, json!({"old": 1, "own": 2, "new": 1}));
        Ok(())
    }

    #[test]
    fn only_text_that_is_there_moves() -> Result<()> {
        let mut state = json!({"room": "7", "floor": ""});
        move_state(&mut state, "parent", "room", "rooms/")?;
        move_state(&mut state, "parent", "floor", "floors/")?;
        assert_eq!(state, json!({"parent": "rooms/7", "floor": ""}));
        Ok(())
    }
}

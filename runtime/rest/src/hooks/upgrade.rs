//! State upgraders.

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
}

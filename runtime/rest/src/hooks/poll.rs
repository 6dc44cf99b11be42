//! Checks that judge a read after a write.

use crate::hook::prelude::*;

/// Done when a read finds the object.
#[hook]
pub fn poll_check_for_existence(
    _written: &Json,
    read: Result<&Json, &ApiError>,
) -> Result<Progress> {
    match read {
        Ok(_) => Ok(Progress::Done),
        Err(error) if error.says_absent() => Ok(Progress::pending("the object is not there yet")),
        Err(error) => Err(error.clone().into()),
    }
}

/// Done when a read no longer finds the object.
#[hook]
pub fn poll_check_for_absence(_written: &Json, read: Result<&Json, &ApiError>) -> Result<Progress> {
    match read {
        Ok(_) => Ok(Progress::pending("the object is still there")),
        Err(error) if error.says_absent() => Ok(Progress::Done),
        Err(error) => Err(error.clone().into()),
    }
}

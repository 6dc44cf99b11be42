//! Lets only so many calls work on the API at a time, as some servers fail under parallel writes.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub(super) struct Turns {
    free: Mutex<usize>,
    freed: Condvar,
}

/// Ends when it is dropped.
pub(super) struct Turn(Arc<Turns>);

impl Turns {
    pub fn new(at_a_time: usize) -> Arc<Self> {
        Arc::new(Self {
            free: Mutex::new(at_a_time),
            freed: Condvar::new(),
        })
    }

    pub fn wait(self: &Arc<Self>) -> Turn {
        let free = lock(&self.free);
        *(self.freed.wait_while(free, |free| *free == 0))
            .unwrap_or_else(PoisonError::into_inner) -= 1;
        Turn(Arc::clone(self))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        *lock(&self.0.free) += 1;
        self.0.freed.notify_one();
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

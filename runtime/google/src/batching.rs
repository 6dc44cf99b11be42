//! One request for what many resources ask at about the same time, as the provider's `batching` block allows.
//!
//! ```text
//! batching::join(cx, &format!("enable {project}"), service)?.send(|services| enable(cx, services))
//! ```

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tfsmith_plugin::Result;
use tfsmith_rest::Context;

use crate::platform::Google;

/// Adds `item` to the batch of this key, and waits for the caller's [`Turn`]. The first caller sends
/// for all, so the key must name all else that the request depends on. Hold no lock that the sending takes.
pub fn join<T, R>(cx: &Context, key: &str, item: T) -> Result<Turn<T, R>>
where
    T: Clone + Send + 'static,
    R: Clone + Send + 'static,
{
    let google = cx.platform::<Google>()?;
    let Some(delay) = google.settings.batch_delay else {
        return Ok(Turn::alone(item));
    };
    let _waiting = cx.begin_wait();
    google.batches.join(key, item, || cx.sleep(delay))
}

/// How long a batch stays open unless the provider's block says otherwise.
pub(crate) const DEFAULT_DELAY: Duration = Duration::from_secs(3);

/// What is left to do for one caller of [`join`].
#[must_use = "nothing is sent without `send`"]
pub struct Turn<T, R>(Step<T, R>);

enum Step<T, R> {
    Send(Batch<T, R>),
    Answered(R),
}

/// The sender's item comes first. The others wait for an answer, or for their channel to close.
struct Batch<T, R> {
    items: Vec<T>,
    others: Vec<Sender<R>>,
}

impl<T, R: Clone> Turn<T, R> {
    fn alone(item: T) -> Self {
        Self(Step::Send(Batch::of(item)))
    }

    /// The batch's answer. If a batch of several fails, each caller sends its own item alone, so
    /// that a bad one fails no other.
    pub fn send(self, mut request: impl FnMut(&[T]) -> Result<R>) -> Result<R> {
        let Batch { items, others } = match self.0 {
            Step::Answered(answer) => return Ok(answer),
            Step::Send(batch) => batch,
        };
        match request(&items) {
            Ok(answer) => {
                for other in others {
                    // One that has stopped listening needs no answer.
                    let _ = other.send(answer.clone());
                }
                Ok(answer)
            }
            Err(_) if !others.is_empty() => {
                drop(others);
                request(&items[..1])
            }
            failure => failure,
        }
    }
}

impl<T, R> Batch<T, R> {
    fn of(item: T) -> Self {
        Self {
            items: vec![item],
            others: Vec::new(),
        }
    }

    fn add(&mut self, item: T) -> Receiver<R> {
        let (sender, receiver) = channel();
        self.items.push(item);
        self.others.push(sender);
        receiver
    }
}

type Open = HashMap<(TypeId, String), Box<dyn Any + Send>>;

/// The batches of one provider that still take items.
#[derive(Default)]
pub(crate) struct Batches(Mutex<Open>);

impl Batches {
    fn join<T, R>(&self, key: &str, item: T, wait: impl Fn() -> Result<()>) -> Result<Turn<T, R>>
    where
        T: Clone + Send + 'static,
        R: Clone + Send + 'static,
    {
        let key = (TypeId::of::<Batch<T, R>>(), key.to_owned());
        let mut open = self.open();
        if let Some(batch) = (open.get_mut(&key)).and_then(|any| any.downcast_mut::<Batch<T, R>>())
        {
            let answer = batch.add(item.clone());
            drop(open);
            // The sender heeds a stop and its time limit, so this wait needs neither.
            return Ok(match answer.recv() {
                Ok(answer) => Turn(Step::Answered(answer)),
                Err(_) => Turn::alone(item),
            });
        }
        open.insert(key.clone(), Box::new(Batch::<T, R>::of(item.clone())));
        drop(open);
        let waited = wait();
        let closed = self.open().remove(&key);
        waited?;
        Ok(match closed.and_then(|any| any.downcast().ok()) {
            Some(batch) => Turn(Step::Send(*batch)),
            None => Turn::alone(item),
        })
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use tfsmith_plugin::ensure;

    use super::*;

    /// Sends each number from a thread of its own to an API that refuses 13. Gives the answers and
    /// the size of each request.
    fn send_all(numbers: &[u32]) -> (Vec<Option<u32>>, Vec<usize>) {
        let (batches, sizes) = (Batches::default(), Mutex::new(Vec::new()));
        let joined = || {
            let open = batches.open();
            let batch = open.values().find_map(|any| any.downcast_ref());
            batch.map_or(0, |batch: &Batch<u32, u32>| batch.items.len())
        };
        let until_all_joined = || {
            while joined() < numbers.len() {
                thread::yield_now();
            }
            Ok(())
        };
        let sum = |items: &[u32]| {
            sizes.lock().unwrap().push(items.len());
            ensure!(!items.contains(&13), "refused");
            Ok(items.iter().sum())
        };
        let send = |number| batches.join("sum", number, until_all_joined)?.send(sum);
        let answers = thread::scope(|scope| {
            let start = |number: &'_ u32| {
                let number = *number;
                scope.spawn(move || send(number).ok())
            };
            let threads: Vec<_> = numbers.iter().map(start).collect();
            threads.into_iter().map(|own| own.join().unwrap()).collect()
        });
        (answers, sizes.into_inner().unwrap())
    }

    #[test]
    fn all_callers_get_the_answer_to_one_request() {
        assert_eq!(send_all(&[1, 2, 4]), (vec![Some(7); 3], vec![3]));
    }

    #[test]
    fn a_bad_item_fails_no_other() {
        let (answers, sizes) = send_all(&[1, 13, 4]);
        assert_eq!(answers, [Some(1), None, Some(4)]);
        assert_eq!(sizes, [3, 1, 1, 1]);
    }
}

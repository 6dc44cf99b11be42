//! Stacks of one size on every system. Values are walked by recursion, and Windows gives a
//! program's first thread 1 MiB, where others give it 8.

use std::{io, panic, thread};

/// For each thread that runs a provider's code. Only what is used takes memory.
pub const BYTES: usize = 8 << 20;

/// Runs a job on a thread with such a stack, and waits for it.
pub fn run<T: Send>(job: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("provider".to_owned());
        let thread = builder.stack_size(BYTES).spawn_scoped(scope, job)?;
        Ok((thread.join()).unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    #[test]
    fn a_job_has_more_room_than_a_thread_gets_by_default() {
        fn descend(levels: usize) -> usize {
            let frame = [1_u8; 16 << 10];
            black_box(&frame);
            let below = if levels > 1 { descend(levels - 1) } else { 0 };
            below + black_box(&frame).len()
        }
        assert_eq!(super::run(|| descend(192)).unwrap(), 3 << 20);
    }
}

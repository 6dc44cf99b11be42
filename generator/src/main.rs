/// Building syntax trees is mostly allocation, and the system's allocator takes a quarter of the run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    tfsmith::run()
}

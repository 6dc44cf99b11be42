fn main() -> std::process::ExitCode {
    tfsmith::run()
}

//! The `gamehall` command.

fn main() -> std::process::ExitCode {
    gamehall::__main()
}

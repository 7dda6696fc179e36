//! The `gamehall` command.

/// Lua makes and frees tiny tables all through a solve, which takes a fifth longer with the system's allocator.
#[cfg(not(target_os = "macos"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    gamehall::__main()
}

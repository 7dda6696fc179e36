//! What tells the server to stop: Ctrl-C, `kill`, or the closing of its terminal.

use std::io;

/// Starts to listen at once. The future that it returns ends at the first signal.
#[cfg(unix)]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use futures_util::future::select_all;
    use tokio::signal::unix::{SignalKind, signal};

    let mut signals = vec![signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
    // Listening for a signal undoes the ignoring of it, which is all that `nohup` does.
    if !may_be_under_nohup() {
        signals.push(signal(SignalKind::hangup())?);
    }
    Ok(async move {
        select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}

/// Asking the system whether a signal is ignored takes `unsafe` code, but Linux also lists them.
#[cfg(target_os = "linux")]
fn may_be_under_nohup() -> bool {
    const HANGUP_BIT: u128 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    ignored.is_none_or(|mask| mask & HANGUP_BIT != 0)
}

/// `nohup` never leaves the output on a terminal.
#[cfg(all(unix, not(target_os = "linux")))]
fn may_be_under_nohup() -> bool {
    use std::io::IsTerminal;
    !io::stdout().is_terminal() && !io::stderr().is_terminal()
}

#[cfg(not(unix))]
pub(super) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    let mut pause = tokio::signal::windows::ctrl_break()?;
    // Windows gives a program five seconds after its window is closed, and a stop takes less.
    let mut close = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// Ctrl-Z and Ctrl-\ reach only the terminal's own group, so a student's program would spin on alone.
#[cfg(unix)]
pub(super) fn suspend_or_quit_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut suspend = signal(SignalKind::from_raw(nix::sys::signal::SIGTSTP as i32))?;
    let mut quit = signal(SignalKind::quit())?;
    Ok(async move {
        tokio::select! {
            _ = suspend.recv() => {}
            _ = quit.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(super) fn suspend_or_quit_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(std::future::pending())
}

//! The pages as a browser meets them: over the WebSocket, and in real browsers.

#[cfg(unix)]
mod chromium;
#[cfg(unix)]
mod firefox;
mod in_clear;
mod page_socket;
mod pages_and_api;
#[cfg(unix)]
mod play;
mod remembered;
mod socket;
#[cfg(unix)]
mod spectators;
mod state_machine;
#[cfg(target_os = "linux")]
mod webkit;

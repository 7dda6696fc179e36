//! The pages as a browser meets them: over the WebSocket, and in real browsers.

#[cfg(unix)]
mod chromium;
mod socket;
#[cfg(unix)]
mod spectators;

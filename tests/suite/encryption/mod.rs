//! SSH, HTTPS, proxies, and a server that takes nothing else.

mod clients;
mod encrypted_only;
mod forwarded;
mod https;
#[cfg(target_os = "linux")]
mod other_machine;
#[cfg(target_os = "linux")]
mod real_proxies;
#[cfg(unix)]
mod real_ssh;
mod ssh;
mod ssh_limits;

use std::path::{Path, PathBuf};

use gamehall::{Config, Server};

const SSH: &str = "server.ssh = '127.0.0.1:0'";
const WARNING: &str = "not encrypted";

fn certificate_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/encryption/certificates").join(name)
}

fn tls_with(certificate: &Path, key: &Path) -> String {
    format!(
        "server.tls_certificate = '{}'\nserver.tls_key = '{}'",
        certificate.display(),
        key.display()
    )
}

/// Settings that turn HTTPS on.
fn tls() -> String {
    tls_with(&certificate_file("server.crt"), &certificate_file("server.key"))
}

/// Why a server with these settings does not start.
async fn start_error(settings: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let config =
        Config::from_toml(settings).unwrap().listen(([127, 0, 0, 1], 0)).data(folder.path());
    Server::start(config).await.unwrap_err().to_string()
}

//! What the Dockerfile and the compose file set up, tried without a Docker engine.

#![cfg(unix)]

use crate::support::{Process, assert_has};

const COMPOSE: &str = include_str!("../../../docker-compose.yml");
const DOCKERFILE: &str = include_str!("../../../Dockerfile");

/// The compose file's addresses as a line of shell, which reads `${NAME:-default}` the same way.
fn compose_addresses() -> String {
    let variables = COMPOSE.lines().filter_map(|line| line.trim().split_once(": "));
    let addresses = variables.filter(|(name, _)| name.ends_with("_ADDRESS"));
    let exports: Vec<_> = addresses.map(|(name, value)| format!("export {name}={value}")).collect();
    exports.join("; ")
}

#[tokio::test]
async fn under_compose_the_public_address_is_the_variables_then_the_files_then_localhost() {
    let in_file = "server.public_address = 'file.example:1'";
    for (variable, file, shown) in [
        ("shell.example:2", in_file, "nc shell.example 2\n"),
        ("", in_file, "nc file.example 1\n"),
        ("", "", "nc localhost 4000\n"),
    ] {
        let shell = format!("GAMEHALL_PUBLIC_ADDRESS={variable}; {}", compose_addresses());
        assert_has(&Process::after(&shell, file).await.banner, shown);
    }
}

#[test]
fn the_working_folder_belongs_to_the_servers_user_and_outlasts_the_container() {
    let folder = DOCKERFILE.lines().filter_map(|line| line.strip_prefix("WORKDIR ")).next_back();
    let folder = folder.unwrap();
    let made = DOCKERFILE.lines().find(|line| line.contains("install -d -o gamehall")).unwrap();
    assert!(made.split(' ').any(|word| word == folder), "{folder}");
    assert_has(COMPOSE, &format!(":{folder}\n"));
}

//! OpenSSH and PuTTY's plink.

use std::fs;

use tokio::process::Command;

use super::WARNING;
use super::clients::Ssh;
use crate::playing::real_clients::Terminal;
use crate::support::{Lab, assert_has, run};

/// Writes a settings file that keeps OpenSSH away from the developer's own, and returns its path.
fn openssh_settings(lab: &Lab) -> String {
    let file = lab.data().join("ssh_config");
    let settings = format!(
        "Port {}\nUserKnownHostsFile {}\nStrictHostKeyChecking accept-new\nIdentityAgent none\n\
         BatchMode yes\nLogLevel ERROR\n",
        lab.address().port(),
        lab.data().join("known_hosts").display(),
    );
    fs::write(&file, settings).unwrap();
    file.display().to_string()
}

/// plink connects only if the server has the key with this fingerprint.
async fn plink(lab: &Lab) -> String {
    let address = lab.address();
    let fingerprint = Ssh::connect(address).await.fingerprint;
    let (home, port) = (lab.data().display(), address.port());
    format!("HOME={home} plink -batch -noagent -hostkey {fingerprint} -P {port} -l play")
}

async fn shell(script: &str) -> Result<String, String> {
    run(Command::new("sh").args(["-c", script]).stdin(std::process::Stdio::null())).await
}

#[tokio::test]
#[ignore = "needs socat, openssh-client and putty-tools"]
async fn with_a_terminal_passwords_are_hidden_and_keys_work() {
    for is_plink in [false, true] {
        let lab = Lab::start().await;
        let client =
            if is_plink { plink(&lab).await } else { format!("ssh -F {}", openssh_settings(&lab)) };
        let command = format!("{} 127.0.0.1", client.replace(':', r"\:"));
        let mut terminal = Terminal::open(&lab, &command).await;
        let shown = terminal.sign_up().await;
        assert!(!shown.contains("opensesame") && !shown.contains(WARNING), "{shown}");
        terminal.screen.ask(b"junk\x03", b"type \"quit\".").await;
        terminal.screen.until(b"> ").await;
        assert_has(&terminal.enter("李\x7f4", "\n> ").await, "STATISTICS");
        terminal.win_a_game_and_quit().await;
    }
}

#[tokio::test]
#[ignore = "needs openssh-client and putty-tools"]
async fn without_a_terminal_a_long_json_script_gets_every_reply() {
    let lab = Lab::start().await;
    for client in [format!("ssh -F {}", openssh_settings(&lab)), plink(&lab).await] {
        let script = "(echo mode json; echo; yes 4 | head -n 3000)";
        let output = shell(&format!("{script} | {client} -T 127.0.0.1")).await.unwrap();
        let lines = output.lines().skip_while(|line| !line.starts_with('{'));
        let events = lines.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        assert_eq!(events.filter(|event| event["type"] == "statistics").count(), 3000, "{client}");
    }
}

#[tokio::test]
#[ignore = "needs openssh-client"]
async fn openssh_is_told_that_there_are_no_commands_files_or_tunnels() {
    let lab = Lab::start().await;
    let settings = openssh_settings(&lab);
    let tunnel = format!("ssh -F {settings} -o LogLevel=INFO -W {} 127.0.0.1", lab.address());
    for (command, refusal) in [
        (format!("ssh -F {settings} 127.0.0.1 ls"), "it runs no commands"),
        (format!("scp -F {settings} {settings} 127.0.0.1:copy"), "transfers no files"),
        (format!("sftp -F {settings} 127.0.0.1"), "transfers no files"),
        (tunnel, "administratively prohibited"),
    ] {
        assert_has(&shell(&command).await.unwrap_err(), refusal);
    }

    let seen =
        shell(&format!("ssh-keygen -lf {}/known_hosts", lab.data().display())).await.unwrap();
    let fingerprint = seen.split(' ').nth(1).unwrap();
    assert_has(&crate::support::get(lab.web(), "/").await.body, fingerprint);
}

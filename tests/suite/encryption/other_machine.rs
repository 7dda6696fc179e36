//! Real clients on another machine, which is a network namespace that the test makes.

use tokio::process::Command;

use crate::support::{assert_has, run};

/// Leaves this shell on the server's machine, 10.9.0.1. `away COMMAND` runs on the other.
const TWO_MACHINES: &str = r#"
    mount -t tmpfs none /run
    ip link set lo up
    ip netns add away
    ip link add here type veth peer there netns away
    ip address add 10.9.0.1/24 dev here && ip link set here up
    ip -n away address add 10.9.0.2/24 dev there && ip -n away link set there up
    away() { ip netns exec away "$@"; }
    serve() {
        gamehall --listen 10.9.0.1:4000 "$@" >banner 2>log &
        server=$!
        until grep -qs Ctrl-C banner; do kill -0 $server; sleep 0.05; done
    }
    stop() { kill $server; wait $server; rm banner; }
"#;

/// Returns all that the script printed. Every process that it started ends with it.
async fn on_two_machines(script: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_gamehall"));
    let path = format!("{}:{}:/usr/sbin", binary.parent().unwrap().display(), env!("PATH"));
    let mut shell = Command::new("unshare");
    shell.args(["--map-root-user", "--net", "--mount", "--pid", "--kill-child", "sh", "-ec"]);
    shell.arg(format!("exec 2>&1\n{TWO_MACHINES}\n{script} || true")).kill_on_drop(true);
    run(shell.env("PATH", path).env("HOME", home.path()).current_dir(home.path())).await.unwrap()
}

#[tokio::test]
#[ignore = "needs iproute2, netcat-openbsd and openssh-client"]
async fn the_key_works_by_ssh_and_from_the_servers_own_address_but_not_by_netcat() {
    let shown = on_two_machines(
        r#"serve
        printf '\nadmin\n%s\nstatus\n' $(cat gamehall-data/admin.key) >lines
        away nc -N 10.9.0.1 4000 <lines; echo NEXT
        nc -N 10.9.0.1 4000 <lines; echo NEXT
        away ssh -T -F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
            -p 4000 10.9.0.1 <lines"#,
    )
    .await;
    let [netcat, own, ssh] = shown.split("NEXT").collect::<Vec<_>>()[..] else { panic!("{shown}") };
    assert_has(netcat, "ssh -p 4000 10.9.0.1");
    assert!(!netcat.contains("Admin key") && !netcat.contains("Saving: ok"), "{netcat}");
    assert_has(own, "Saving: ok");
    assert_has(ssh, "Saving: ok");
}

#[tokio::test]
#[ignore = "needs iproute2"]
async fn connect_keeps_the_host_key_and_refuses_another_until_it_is_forgotten() {
    let shown = on_two_machines(
        r#"echo 'server.encrypted_only = true' >only.toml
        visit() { printf '\nquit\n' | away gamehall connect 10.9.0.1 || true; echo NEXT; }
        serve --config only.toml; grep -o 'SHA256:.*' banner; echo NEXT
        visit; visit
        stop; serve --data new
        visit; gamehall forget 10.9.0.1:4000; visit"#,
    )
    .await;
    let [key, first, second, changed, forgotten, _] = shown.split("NEXT").collect::<Vec<_>>()[..]
    else {
        panic!("{shown}")
    };
    assert_has(first, key.trim());
    assert!(!second.contains("SHA256"), "{second}");
    assert_has(changed, "gamehall forget 10.9.0.1:4000");
    assert!(!changed.contains("Welcome"), "{changed}");
    for visit in [first, second, forgotten] {
        assert_has(visit, "Thanks for playing!");
    }
}

//! The manual's recipes for Caddy and nginx, run as printed but for their names, ports and files.

use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::process::Stdio;

use tokio::net::{TcpSocket, TcpStream};
use tokio::process::{Child, Command};
use tokio_rustls::client::TlsStream;

use super::clients::{Play, fetch, secure};
use super::{WARNING, certificate_file};
use crate::support::{Lab, assert_has, eventually, run};

const MANUAL: &str = include_str!("../../../docs/encryption.md");

/// Keeps Caddy from the machine's trust store, its admin port, port 80 and the internet.
const CADDY_OPTIONS: &str = "{\nadmin off\nauto_https off\nskip_install_trust\nocsp_stapling off\n\
    default_bind 127.0.0.1\n}\n";

/// The first block of code under a heading.
fn recipe(heading: &str) -> &'static str {
    let (_, section) = MANUAL.split_once(&format!("# {heading}\n")).unwrap();
    let block = section.split("```").nth(1).unwrap();
    block.split_once('\n').unwrap().1
}

/// A server with the manual's settings, and the address for its proxy.
struct Site {
    lab: Lab,
    proxy: SocketAddr,
    host: String,
}

impl Site {
    async fn start() -> Self {
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let host = format!("localhost:{}", proxy.port());
        let settings = recipe("Behind a proxy").replace("lab.example.edu", &host);
        let lab = Lab::with(&format!("limits.connections_per_address = 1\n{settings}")).await;
        Self { lab, proxy, host }
    }

    fn fill_in(&self, recipe: &str) -> String {
        recipe
            .replace("127.0.0.1:4001", &self.lab.web().to_string())
            .replace("/etc/ssl/lab.crt", certificate_file("server.crt").to_str().unwrap())
            .replace("/etc/ssl/lab.key", certificate_file("server.key").to_str().unwrap())
    }

    /// The proxy keeps all of its files in the server's temporary folder.
    fn spawn(&self, program: &str, arguments: &[&str]) -> Child {
        let folder = self.lab.data();
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder).stdin(Stdio::null()).kill_on_drop(true);
        command.stderr(fs::File::create(folder.join("proxy.log")).unwrap());
        for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(variable, folder);
        }
        command.spawn().expect("the proxy is installed")
    }

    /// All of 127.0.0.0/8 is this machine, so each classmate can have an address.
    async fn connect_from(&self, last_byte: u8) -> TlsStream<TcpStream> {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, last_byte], 0).into()).unwrap();
        secure(socket.connect(self.proxy).await.unwrap()).await
    }

    async fn check(&self, mut proxy: Child) {
        eventually(async || {
            let log = fs::read_to_string(self.lab.data().join("proxy.log")).unwrap();
            assert_eq!(proxy.try_wait().unwrap(), None, "the proxy has stopped: {log}");
            TcpStream::connect(self.proxy).await.is_ok()
        })
        .await;
        let home = fetch(self.connect_from(2).await, &self.host, "/").await;
        assert_has(&home, &format!("https://{}/play", self.host));

        let origin = format!("https://{}", self.host);
        let play_from = async |last_byte, forged| {
            let headers = [("Origin", origin.as_str()), ("X-Forwarded-For", forged)];
            Play::open(self.connect_from(last_byte).await, &self.host, &headers).await.unwrap()
        };
        let mut first = play_from(2, "192.0.2.1").await;
        assert!(!first.begin_sign_up().await.contains(WARNING));
        play_from(3, "192.0.2.1").await.begin_sign_up().await;
        assert_has(&play_from(2, "192.0.2.2").await.next().await, "Too many connections");
    }
}

#[tokio::test]
#[ignore = "needs caddy"]
async fn the_caddy_recipe_works() {
    let site = Site::start().await;
    let recipe = site.fill_in(recipe("Caddy")).replace("lab.example.edu", &site.host);
    fs::write(site.lab.data().join("Caddyfile"), format!("{CADDY_OPTIONS}{recipe}")).unwrap();
    site.check(site.spawn("caddy", &["run", "--config", "Caddyfile"])).await;
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn the_nginx_recipe_works() {
    let site = Site::start().await;
    let recipe =
        site.fill_in(recipe("nginx")).replace("listen 443", &format!("listen {}", site.proxy));
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = temporary.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let settings = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}\n\
         http {{ access_log off; {temporary}\n{recipe} }}"
    );
    fs::write(site.lab.data().join("nginx.conf"), settings).unwrap();
    site.check(site.spawn("/usr/sbin/nginx", &["-p", ".", "-c", "nginx.conf", "-e", "stderr"]))
        .await;
}

#[tokio::test]
#[ignore = "needs caddy"]
async fn the_caddyfile_for_compose_proxies_the_public_url_to_the_web_port() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/config/Caddyfile");
    let mut adapt = Command::new("caddy");
    adapt.args(["adapt", "--config", file]).env("GAMEHALL_PUBLIC_URL", "https://lab.example.edu");
    let json = run(&mut adapt).await.unwrap();
    for part in [r#"":443""#, r#""lab.example.edu""#, r#""dial":"gamehall:4001""#] {
        assert_has(&json, part);
    }
}

//! A server in this process, started through the public API.

use std::net::SocketAddr;
use std::path::Path;

use gamehall::{Config, Server};
use tempfile::TempDir;

use super::{Bot, Person, Sheet, settings};

pub(crate) const SEED: u64 = 7;

pub(crate) struct Lab {
    pub server: Server,
    config: Config,
    folder: TempDir,
}

impl Lab {
    pub(crate) async fn start() -> Self {
        Self::with("").await
    }

    pub(crate) async fn with(overrides: &str) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), overrides).await
    }

    pub(crate) async fn in_folder(folder: TempDir, overrides: &str) -> Self {
        let any_port = ([127, 0, 0, 1], 0);
        let config = Config::from_toml(&settings(overrides)).unwrap();
        let config = config.listen(any_port).web(any_port).data(folder.path()).seed(SEED);
        Self { server: Server::start(config.clone()).await.unwrap(), config, folder }
    }

    pub(crate) async fn restart(self) -> Self {
        self.server.stop().await;
        Self { server: Server::start(self.config.clone()).await.unwrap(), ..self }
    }

    /// For a page that stays open.
    pub(crate) async fn restart_on_the_same_web_port(self) -> Self {
        Self { config: self.config.clone().web(self.web()), ..self }.restart().await
    }

    /// For a page that is not to reload itself, as it does when an address changes.
    pub(crate) async fn restart_on_the_same_ports(self) -> Self {
        let config = self.config.clone().listen(self.address());
        Self { config, ..self }.restart_on_the_same_web_port().await
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.server.address()
    }

    pub(crate) fn web(&self) -> SocketAddr {
        self.server.web_address().unwrap()
    }

    pub(crate) fn data(&self) -> &Path {
        self.folder.path()
    }

    /// At the name prompt.
    pub(crate) async fn visitor(&self) -> Person {
        Person::arrive(self.address()).await
    }

    pub(crate) async fn guest(&self) -> Person {
        let mut guest = self.visitor().await;
        guest.expect("", "GAME MENU").await;
        guest
    }

    pub(crate) async fn person(&self, name: &str) -> Person {
        Person::log_in(self.address(), name).await
    }

    pub(crate) async fn bot(&self, name: &str) -> Bot {
        Bot::log_in(self.address(), name).await.0
    }

    pub(crate) async fn teacher(&self) -> Bot {
        Bot::teacher(self.address(), self.server.admin_key()).await
    }

    /// An admin command that must work.
    pub(crate) async fn admin(&self, command: &str) -> String {
        self.server.admin(command).await.unwrap_or_else(|refusal| panic!("{command}: {refusal}"))
    }

    /// An admin command that must be refused. The message is on one line.
    pub(crate) async fn refusal(&self, command: &str) -> String {
        self.server.admin(command).await.expect_err(command).to_string().replace('\n', " ")
    }

    /// The CSV that a command prints.
    pub(crate) async fn sheet(&self, words: &str) -> Sheet {
        Sheet::read(&self.command(words).await.unwrap())
    }

    /// Imports a class list with these contents. Returns the new logins, and what else was said.
    pub(crate) async fn import(
        &self,
        contents: &str,
        flags: &str,
    ) -> Result<(Sheet, String), String> {
        let desk = tempfile::tempdir().unwrap();
        std::fs::write(desk.path().join("class.csv"), contents).unwrap();
        std::fs::write(desk.path().join("quick.toml"), settings("")).unwrap();
        let mut command = super::gamehall(desk.path());
        command.args(["roster", "import", "class.csv", "--config", "quick.toml", "--data"]);
        let output = super::soon(command.arg(self.data()).args(flags.split_whitespace()).output())
            .await
            .unwrap();
        let [printed, said] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        if output.status.success() { Ok((Sheet::read(&printed), said)) } else { Err(said) }
    }

    /// Runs the binary on this server's data folder, and returns what it printed.
    pub(crate) async fn command(&self, words: &str) -> Result<String, String> {
        super::run(
            super::gamehall(self.data()).args(words.split(' ')).arg("--data").arg(self.data()),
        )
        .await
    }
}

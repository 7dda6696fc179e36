//! The games that a teacher has added, and the queue in which every script's deals are solved.

mod solver;

use std::sync::Arc;

use parking_lot::RwLock;
pub(crate) use solver::{Solver, Trouble};

use crate::games::{Catalogue, script};
use crate::model::{GameName, Refusal, Script};
use crate::store::{Change, Writer};

pub(crate) struct Scripts {
    catalogue: RwLock<Catalogue>,
    /// Held over a commit, so that two admins cannot leave the disk and memory at odds.
    gate: tokio::sync::Mutex<()>,
    pub solver: Arc<Solver>,
    writer: Arc<Writer>,
}

impl Scripts {
    pub(super) fn new(catalogue: Catalogue, solver: Arc<Solver>, writer: Arc<Writer>) -> Self {
        Self {
            catalogue: RwLock::new(catalogue),
            gate: tokio::sync::Mutex::default(),
            solver,
            writer,
        }
    }

    pub(crate) fn catalogue(&self) -> Catalogue {
        self.catalogue.read().clone()
    }

    /// It takes the place of any other version, for whatever is played or set from now on.
    pub(crate) async fn add(
        &self,
        name: String,
        source: String,
    ) -> Result<&'static Script, Refusal> {
        let loaded = self
            .solver
            .run(move || script::load(script::name_for_a_new_game(&name)?, &source))
            .await?;
        let script = loaded.map_err(|fault| Refusal::BadScript(fault.to_string()))?;
        self.list(script.name, Some(script)).await?;
        Ok(script)
    }

    /// Whatever was set with it keeps it.
    pub(crate) async fn remove(&self, typed: &str) -> Result<GameName, Refusal> {
        let catalogue = self.catalogue();
        let name = catalogue.find(typed)?.name();
        if catalogue.added.iter().all(|script| script.name != name) {
            return Err(Refusal::NoScript(name));
        }
        self.list(name, None).await?;
        Ok(name)
    }

    async fn list(&self, name: GameName, script: Option<&'static Script>) -> Result<(), Refusal> {
        let _gate = self.gate.lock().await;
        self.writer.write(Change::ListScript(name, script)).await?;
        let added = &mut self.catalogue.write().added;
        added.retain(|other| other.name != name);
        added.extend(script);
        added.sort_by_key(|script| script.name);
        Ok(())
    }
}

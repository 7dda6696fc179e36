//! How the server is found and recognised: its SSH host key, and the ways in that it last offered.
//! Both are in the database so that a backup has them.

use rusqlite::Connection;

use super::{DataFolder, Database, StoreError};
use crate::model::{HostKey, hex};

impl Database {
    /// `None` in a database that no server of this version has opened.
    pub(crate) fn ssh_host_key(&self) -> Result<Option<HostKey>, StoreError> {
        let sql = "SELECT unhex(ssh_host_key) FROM server";
        let seed: Option<[u8; 32]> = self.connection.query_row(sql, [], |row| row.get(0))?;
        Ok(seed.map(HostKey::from_bytes))
    }

    /// The key is made even while SSH is off, so that every backup and every slip has the same one.
    pub(crate) fn ssh_host_key_or_new(&self) -> Result<HostKey, StoreError> {
        if let Some(key) = self.ssh_host_key()? {
            return Ok(key);
        }
        let key = HostKey::random();
        self.connection.execute("UPDATE server SET ssh_host_key = ?", [hex(key.reveal())])?;
        Ok(key)
    }

    /// For the server that has claimed the folder, before anyone can connect. Like the migrations
    /// it is part of starting, so it does not go through the writer.
    pub(crate) fn record_ways_in(folder: &DataFolder, json: &str) -> Result<(), StoreError> {
        Connection::open(folder.database())?.execute("UPDATE server SET ways_in = ?", [json])?;
        Ok(())
    }

    /// `None` if no server of this version has run.
    pub(crate) fn ways_in(&self) -> Result<Option<String>, StoreError> {
        Ok(self.connection.query_row("SELECT ways_in FROM server", [], |row| row.get(0))?)
    }
}

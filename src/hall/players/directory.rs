//! Finds an account by its name, and keeps look-alike names out.

use std::collections::HashMap;

use crate::model::{Name, NameFault, PlayerId, Refusal};

#[derive(Default)]
pub(super) struct Directory {
    ids: HashMap<Name, PlayerId>,
    /// Names that were stored before they counted as look-alikes share an entry.
    looks: HashMap<Box<str>, Vec<Name>>,
}

impl Directory {
    pub(super) fn find(&self, name: &Name) -> Option<PlayerId> {
        self.ids.get(name).copied()
    }

    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn check_free(&self, name: &Name) -> Result<(), Refusal> {
        if self.ids.contains_key(name) {
            return Err(Refusal::NameTaken);
        }
        match name.looks().iter().find_map(|look| self.looks.get(look.as_str())?.first()) {
            Some(taken) => Err(Refusal::BadName(NameFault::LooksLike(taken.clone()))),
            None => Ok(()),
        }
    }

    pub(super) fn insert(&mut self, name: &Name, id: PlayerId) {
        self.ids.insert(name.clone(), id);
        for look in name.looks() {
            let names = self.looks.entry(look.into()).or_insert_with(|| vec![name.clone()]);
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
    }

    pub(super) fn remove(&mut self, name: &Name) {
        self.ids.remove(name);
        for look in name.looks() {
            let mut names = self.looks.remove(look.as_str()).unwrap_or_default();
            names.retain(|other| other != name);
            if !names.is_empty() {
                self.looks.insert(look.into(), names);
            }
        }
    }
}

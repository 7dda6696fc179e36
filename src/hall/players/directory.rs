//! Finds an account by its name, and keeps look-alike names out.

use std::collections::HashMap;

use crate::model::{Name, NameFault, PlayerId, Refusal};

#[derive(Default)]
pub(crate) struct Directory {
    ids: HashMap<Name, PlayerId>,
    /// Names that were stored before they counted as look-alikes share an entry.
    looks: HashMap<Box<str>, Vec<Name>>,
    /// The accounts whose names have accents, by those names without them.
    accented: HashMap<Name, Vec<PlayerId>>,
}

impl Directory {
    pub(super) fn find(&self, name: &Name) -> Option<PlayerId> {
        self.ids.get(name).copied()
    }

    pub(super) fn with_accents(&self, plain: &Name) -> Vec<PlayerId> {
        self.accented.get(plain).cloned().unwrap_or_default()
    }

    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn check_free(&self, name: &Name) -> Result<(), Refusal> {
        self.check_free_but_for(name, None)
    }

    /// Whether the name would be free even if every name lost its accents.
    pub(crate) fn is_free_with_any_accents(&self, name: &Name) -> bool {
        let plain = name.without_accents().unwrap_or(name.clone());
        self.check_free(name).is_ok()
            && self.check_free(&plain).is_ok()
            && self.with_accents(&plain).is_empty()
    }

    /// An account that is being renamed may take a name that is like its `own`.
    pub(super) fn check_free_but_for(
        &self,
        name: &Name,
        own: Option<&Name>,
    ) -> Result<(), Refusal> {
        if self.ids.contains_key(name) && Some(name) != own {
            return Err(Refusal::NameTaken);
        }
        let looks = name.looks();
        let mut alike = looks.iter().filter_map(|look| self.looks.get(look.as_str())).flatten();
        match alike.find(|&other| Some(other) != own) {
            Some(taken) => Err(Refusal::BadName(NameFault::LooksLike(taken.clone()))),
            None => Ok(()),
        }
    }

    pub(crate) fn insert(&mut self, name: &Name, id: PlayerId) {
        let is_new = self.ids.insert(name.clone(), id).is_none();
        if is_new && let Some(plain) = name.without_accents() {
            self.accented.entry(plain).or_default().push(id);
        }
        for look in name.looks() {
            let names = self.looks.entry(look.into()).or_insert_with(|| vec![name.clone()]);
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
    }

    pub(super) fn remove(&mut self, name: &Name) {
        let id = self.ids.remove(name);
        if let Some(accented) =
            name.without_accents().and_then(|plain| self.accented.get_mut(&plain))
        {
            accented.retain(|&other| Some(other) != id);
        }
        for look in name.looks() {
            let mut names = self.looks.remove(look.as_str()).unwrap_or_default();
            names.retain(|other| other != name);
            if !names.is_empty() {
                self.looks.insert(look.into(), names);
            }
        }
    }
}

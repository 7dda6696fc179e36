//! A map of bounded size, which forgets whatever has gone unused for longest.

use std::hash::Hash;

use hashlink::LinkedHashMap;
use parking_lot::Mutex;

/// What the map and the allocator take for each entry, beside its value.
const OVERHEAD_BYTES: usize = 256;

pub(super) struct Recent<Key, Value> {
    most_bytes: usize,
    contents: Mutex<Contents<Key, Value>>,
}

struct Contents<Key, Value> {
    /// Each value with its size. The latest to be used is last.
    entries: LinkedHashMap<Key, (Value, usize)>,
    bytes: usize,
}

impl<Key: Hash + Eq, Value: Clone> Recent<Key, Value> {
    pub(super) fn new(most_bytes: usize) -> Self {
        Self {
            most_bytes,
            contents: Mutex::new(Contents { entries: LinkedHashMap::new(), bytes: 0 }),
        }
    }

    pub(super) fn get(&self, key: &Key) -> Option<Value> {
        let mut contents = self.contents.lock();
        contents.entries.to_back(key).map(|(value, _)| value.clone())
    }

    /// Looks at no more than `most` entries, with the latest to be used first.
    pub(super) fn find_among_the_latest(
        &self,
        most: usize,
        is_wanted: impl Fn(&Key, &Value) -> bool,
    ) -> Option<Value> {
        let contents = self.contents.lock();
        let mut latest = contents.entries.iter().rev().take(most);
        latest.find(|(key, (value, _))| is_wanted(key, value)).map(|(_, (value, _))| value.clone())
    }

    pub(super) fn insert(&self, key: Key, value: Value, bytes: usize) {
        // Freeing a large value takes a while, so these are dropped only after the lock.
        let mut forgotten = Vec::new();
        let mut contents = self.contents.lock();
        let bytes = bytes + OVERHEAD_BYTES;
        contents.bytes += bytes;
        if let Some((replaced, its_bytes)) = contents.entries.insert(key, (value, bytes)) {
            contents.bytes -= its_bytes;
            forgotten.push(replaced);
        }
        while contents.bytes > self.most_bytes
            && let Some((_, (stalest, its_bytes))) = contents.entries.pop_front()
        {
            contents.bytes -= its_bytes;
            forgotten.push(stalest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entry_that_has_gone_unused_for_longest_makes_room() {
        let recent = Recent::new(3 * (OVERHEAD_BYTES + 10));
        for key in ["a", "b", "c", "c"] {
            recent.insert(key, (), 10);
        }
        recent.get(&"a");
        recent.insert("d", (), 10);
        let kept = ["a", "b", "c", "d"].map(|key| recent.get(&key).is_some());
        assert_eq!(kept, [true, false, true, true]);
    }
}

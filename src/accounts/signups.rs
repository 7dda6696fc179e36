//! Limits sign-ups from one address. The allowance refills steadily, so a newcomer waits only
//! seconds once a script that has used it up stops.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

const HOUR: Duration = Duration::from_hours(1);

pub(super) struct Signups {
    /// How long the allowance takes to get one sign-up back. Zero when there is no limit.
    refill: Duration,
    /// When each address will have its whole allowance again.
    full_again: Mutex<HashMap<IpAddr, Instant>>,
}

impl Signups {
    pub(super) fn new(per_hour: u32) -> Self {
        Self {
            refill: HOUR.checked_div(per_hour).unwrap_or_default(),
            full_again: Mutex::default(),
        }
    }

    /// Counts a sign-up, or says how long until there is room for one.
    pub(super) fn admit(&self, address: IpAddr, now: Instant) -> Result<(), Duration> {
        let mut full_again = self.full_again.lock();
        // Whenever the map is about to grow, which costs no more than growing does.
        if full_again.len() == full_again.capacity() {
            full_again.retain(|_, moment| *moment > now);
        }
        let moment = full_again.entry(address).or_insert(now);
        let owed = (*moment - now) + self.refill;
        if owed > HOUR {
            return Err(owed - HOUR);
        }
        *moment = now + owed;
        Ok(())
    }

    /// Gives back a sign-up that made no account after all.
    pub(super) fn refund(&self, address: IpAddr) {
        if let Some(moment) = self.full_again.lock().get_mut(&address) {
            *moment = moment.checked_sub(self.refill).unwrap_or(*moment);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_used_up_allowance_gives_a_sign_up_back_within_seconds() {
        let signups = Signups::new(1000);
        let lab = [10, 0, 0, 1].into();
        let start = Instant::now();
        assert!((0..1000).all(|_| signups.admit(lab, start).is_ok()));
        let wait = Duration::from_millis(3600);
        assert_eq!(signups.admit(lab, start), Err(wait));
        assert_eq!(signups.admit([10, 0, 0, 2].into(), start), Ok(()));
        assert_eq!(signups.admit(lab, start + wait), Ok(()));
        assert_eq!(signups.admit(lab, start + wait), Err(wait));
        signups.refund(lab);
        assert_eq!(signups.admit(lab, start + wait), Ok(()));
    }
}

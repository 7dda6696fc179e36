// The login that outlasts a reload or a drop. It is kept in `sessionStorage`, which is one tab's.

const TOKEN = "gamehall-login";
const OPEN_AT = "gamehall-open-at";
const STAMP_EVERY_MS = 5000;
const LONGEST_ABSENCE_MS = 60_000;

/** @type {string | null} */
let token = null;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser that blocks all cookies refuses storage too. The login then survives only drops.
  }
}

export function rememberedLogin() {
  return token;
}

/** @param {string} given */
export function rememberLogin(given) {
  token = given;
  withStorage((storage) => storage.setItem(TOKEN, given));
  stamp();
}

export function forgetLogin() {
  token = null;
  withStorage((storage) => {
    storage.removeItem(TOKEN);
    storage.removeItem(OPEN_AT);
  });
}

/** Picks up the login of the page that this tab showed before. */
export function recallLogin() {
  withStorage((storage) => {
    token = storage.getItem(TOKEN);
    const absence = Date.now() - Number(storage.getItem(OPEN_AT));
    if (absence > LONGEST_ABSENCE_MS && mayBeReopenedByAnother()) forgetLogin();
  });
  // Not just once as the page goes, because Firefox does not keep what a closing tab writes.
  setInterval(stamp, STAMP_EVERY_MS);
}

/** Whether another page of this tab has logged in or out while this one was kept for Back. */
export function hasLoginChanged() {
  const before = token;
  withStorage((storage) => {
    token = storage.getItem(TOKEN);
  });
  return token !== before;
}

function stamp() {
  if (token) withStorage((storage) => storage.setItem(OPEN_AT, String(Date.now())));
}

/**
 * "Reopen closed tab" brings a tab's storage back, perhaps for the next student at a lab computer.
 * A page cannot tell that from Back, but it can from a reload. A phone is its owner's, and unloads
 * tabs by itself whenever it is short of memory.
 */
function mayBeReopenedByAnother() {
  const [arrival] = performance.getEntriesByType("navigation");
  const isReload = /** @type {PerformanceNavigationTiming} */ (arrival)?.type === "reload";
  return !isReload && !matchMedia("(pointer: coarse)").matches;
}

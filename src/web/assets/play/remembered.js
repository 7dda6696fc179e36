// The login that outlasts a reload or a drop. It is kept in `sessionStorage`, which is one tab's.

const TOKEN = "gamehall-login";
const LEFT_AT = "gamehall-left-at";
/**
 * "Reopen closed tab" brings a tab's storage back, perhaps for the next student at a lab computer.
 * A page cannot tell that from Back and Forward, so both are allowed only this long.
 */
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
}

export function forgetLogin() {
  token = null;
  withStorage((storage) => storage.removeItem(TOKEN));
}

export function noteLeaving() {
  withStorage((storage) => storage.setItem(LEFT_AT, String(Date.now())));
}

/** Picks up the login of the page that this tab showed before. */
export function recallLogin() {
  withStorage((storage) => {
    const leftAt = Number(storage.getItem(LEFT_AT) ?? Date.now());
    storage.removeItem(LEFT_AT);
    if (Date.now() - leftAt > LONGEST_ABSENCE_MS) storage.removeItem(TOKEN);
    token = storage.getItem(TOKEN);
  });
}

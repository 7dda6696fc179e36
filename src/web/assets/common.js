// Text only ever becomes text nodes here, so nothing that a player typed can be markup.

const POLL_MS = 500;
const REQUEST_TIMEOUT_MS = 4000;

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// Isolated, so that a right-to-left name cannot reorder what stands beside it.
export const name = (text, className) => element("bdi", className, text);

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const money = (cents) => (cents / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });

// Polling needs no reconnection logic, and a browser allows only six event streams per host.
// `show` gets null while the server says that there is no such thing.
export async function poll(url, show) {
  let shown;
  for (;;) {
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });
      const body = await response.text();
      if (body !== shown) show(response.status === 404 ? null : JSON.parse(body));
      shown = body;
      byId("offline").hidden = true;
    } catch {
      byId("offline").hidden = false;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

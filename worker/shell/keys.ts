// The public keys of the Access team, cached for the isolate.

export const RS256 = { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" };

/** A key that Access withdraws stops working after this long. */
const MAX_AGE_MS = 10 * 60_000;
/** Tokens with made-up key ids cause at most one fetch in this time. */
const FETCH_INTERVAL_MS = 1000;
const TIMEOUT_MS = 5000;

let cache = { issuer: "", keys: new Map<string, CryptoKey>(), expires: 0, serial: 0 };
let fetchesStarted = 0;
let nextFetch = 0;

/** Finds a key. An unknown id may be a rotation, so only a fetch that starts now can rule it out. */
export async function findKey(issuer: string, id: string): Promise<CryptoKey | undefined> {
  const known = cache.issuer === issuer && Date.now() < cache.expires && cache.keys.get(id);
  if (known) return known;

  const stale = fetchesStarted;
  const deadline = Date.now() + TIMEOUT_MS;
  // Requests poll for each other's fetch: one must not await I/O that belongs to another.
  while (cache.serial <= stale || cache.issuer !== issuer) {
    if (Date.now() > deadline) throw new Error("timed out");
    if (Date.now() < nextFetch) {
      await scheduler.wait(20);
      continue;
    }
    nextFetch = Date.now() + FETCH_INTERVAL_MS;
    const serial = ++fetchesStarted;
    const keys = await fetchKeys(issuer);
    if (serial > cache.serial) cache = { issuer, keys, expires: Date.now() + MAX_AGE_MS, serial };
  }
  return cache.keys.get(id);
}

async function fetchKeys(issuer: string): Promise<Map<string, CryptoKey>> {
  const response = await fetch(`${issuer}/cdn-cgi/access/certs`, {
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const keys = new Map<string, CryptoKey>();
  for (const key of (await response.json<{ keys: JsonWebKeyWithKid[] }>()).keys) {
    if (key.kty !== "RSA") continue;
    keys.set(key.kid, await crypto.subtle.importKey("jwk", key, RS256, false, ["verify"]));
  }
  return keys;
}

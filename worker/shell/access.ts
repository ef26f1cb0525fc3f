// Checks the token of Cloudflare Access before a Durable Object is chosen, so that a refused
// request creates no database. The Go handler checks the claims again, against the notebook's owner.
import { findKey, RS256 } from "./keys";

export interface AccessVars {
  ACCESS_ISSUER?: string;
  ACCESS_AUD?: string;
}

export type Verdict = { reader: string } | { refused: string };

/** The same in worker/gate.go. */
const CLOCK_SKEW_SECONDS = 5;

/** Reads the settings as people paste them: with stray spaces, or a slash at the end. */
export function accessSettings(vars: AccessVars): { issuer: string; audience: string } {
  return {
    issuer: (vars.ACCESS_ISSUER ?? "").trim().replace(/\/+$/, ""),
    audience: (vars.ACCESS_AUD ?? "").trim(),
  };
}

export async function identify(request: Request, vars: AccessVars): Promise<Verdict> {
  const { issuer, audience } = accessSettings(vars);
  if (!issuer || !audience) {
    return { refused: "Cloudflare Access is not configured for this site: set ACCESS_ISSUER and ACCESS_AUD" };
  }
  const text = request.headers.get("Cf-Access-Jwt-Assertion");
  if (!text) return { refused: "the request has no token: Cloudflare Access does not protect /api/" };
  const token = parse(text);
  if (!token) return { refused: "the Access token is not a signed RS256 token" };

  const { iss, aud, exp, nbf = 0, email } = token.claims;
  const now = Date.now() / 1000;
  if (iss !== issuer) return { refused: "the Access token's issuer is not ACCESS_ISSUER" };
  if (![aud].flat().includes(audience)) return { refused: "the Access token's audience is not ACCESS_AUD" };
  if (typeof exp !== "number" || now >= exp + CLOCK_SKEW_SECONDS) {
    return { refused: "the Access token has expired" };
  }
  if (typeof nbf !== "number" || now < nbf - CLOCK_SKEW_SECONDS) {
    return { refused: "the Access token is not valid yet" };
  }
  if (typeof email !== "string" || !email.trim()) {
    return { refused: "the Access token has no e-mail address: a service token cannot keep notes" };
  }

  let key: CryptoKey | undefined;
  try {
    key = await findKey(issuer, token.keyId);
  } catch (error) {
    console.error(error);
    return { refused: "the keys of ACCESS_ISSUER could not be fetched" };
  }
  if (!key || !(await crypto.subtle.verify(RS256, key, token.signature, token.signed))) {
    return { refused: "the Access token's signature is wrong" };
  }
  // Only A to Z: Unicode folds the Kelvin sign to k, which would give two addresses one notebook.
  return { reader: email.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) };
}

function parse(text: string) {
  const [header, payload, signature, extra] = text.split(".");
  if (!header || !payload || !signature || extra !== undefined) return undefined;
  try {
    const { alg, kid } = decodeJson(header);
    if (alg !== "RS256" || typeof kid !== "string") return undefined;
    return {
      keyId: kid,
      claims: { ...decodeJson(payload) },
      signature: decode(signature),
      signed: new TextEncoder().encode(`${header}.${payload}`),
    };
  } catch {
    return undefined;
  }
}

function decode(base64url: string): Uint8Array {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

function decodeJson(base64url: string): Record<string, unknown> {
  return JSON.parse(new TextDecoder().decode(decode(base64url)));
}

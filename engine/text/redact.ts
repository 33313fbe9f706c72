import { hasTerminalCodes, stripTerminalCodes } from "./terminal-codes";

/** Shorter values, such as the dummy key of a local model server, are likely to be ordinary words. */
const SHORTEST_SECRET = 12;
const API_TOKEN = /a0p_[\w-]{43}/g;
const MASK = "[secret removed]";

export type Redactor = (text: string) => string;

/** Removes the given secrets, and any a0p API token, from a text. */
export function createRedactor(secrets: Iterable<string>): Redactor {
  const known = [...new Set(secrets)]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  const mask = (text: string) =>
    known.reduce((rest, secret) => rest.replaceAll(secret, MASK), text).replace(API_TOKEN, MASK);
  return (text) => {
    const masked = mask(text);
    if (!hasTerminalCodes(masked)) return masked;
    // `grep --color` puts codes inside a secret. Only a text that hides one so loses its codes here.
    const plain = stripTerminalCodes(masked);
    const maskedPlain = mask(plain);
    return maskedPlain === plain ? masked : maskedPlain;
  };
}

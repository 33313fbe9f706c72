import { readFile } from "node:fs/promises";
import { AppError, isAppError, messageOf } from "@/engine/errors";
import { clipLine } from "@/engine/text/clip";
import { readPublicKey } from "@/lib/secrets/public-key";
import { checkBundle } from "@/lib/why/check-bundle";
import { detectEncoding, loadCodecs } from "@/lib/workspace/text-encoding";
import { safeLine } from "./chat/safe-text";

const QUOTED_CHARS = 100;
const PEM = /-----BEGIN PUBLIC KEY-----.+?-----END PUBLIC KEY-----/s;

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error) => {
    throw new AppError("not_found", `${safeLine(path)} cannot be read: ${safeLine(messageOf(error))}`);
  });
  const encoding = detectEncoding(bytes);
  if (!encoding) throw new AppError("invalid", "It is not text. If it is an archive, unpack it first.");
  return (await loadCodecs()).decode(bytes, encoding);
}

/** From a fingerprint, or from a file that holds the key: as PEM, or inside JSON such as `/api/audit/verify` gives. */
async function fingerprintOf(given: string): Promise<string> {
  const digits = given.replace(/[\s:]/g, "").toLowerCase();
  if (/^[\da-f]{64}$/.test(digits)) return digits;
  const text = await readText(given).catch(() => "");
  const key = readPublicKey(PEM.exec(text)?.[0].replaceAll("\\n", "\n") ?? "");
  if (key) return key.fingerprint;
  const wanted = "a fingerprint of 64 hex digits, or a file that holds an Ed25519 public key as PEM";
  throw new AppError("bad_request", `--key takes ${wanted}. "${safeLine(given)}" is neither.`);
}

function describe(
  { bundle, key, ownEvents, onlySigned }: ReturnType<typeof checkBundle>,
  keyRequired: boolean,
) {
  const { timeline, after, links } = bundle;
  const quote = (text: string) => clipLine(text, QUOTED_CHARS) || "(no words)";
  const range = `${after.seq + 1} to ${after.seq + links.length}`;
  const rows = {
    Question: quote(timeline.question.map(({ text }) => text).join(" ")),
    Answer: quote(timeline.answer),
    Turn: `${timeline.status}, begun ${timeline.startedAt}`,
    Events: `${range}, unbroken; ${ownEvents} of them are this turn's`,
    "Key id": key.id,
    Fingerprint: key.fingerprint,
  };
  const table = Object.entries(rows).map(([name, value]) => `  ${name.padEnd(12)} ${safeLine(value)}`);
  const notes = [
    onlySigned.length > 0 && `The signature alone, and no event's digest, covers: ${onlySigned.join("; ")}.`,
    keyRequired
      ? "It was signed with the key that you required."
      : "Anybody can sign with a key of their own. Compare the fingerprint with the server's, or pass --key.",
  ];
  return [...table, ...notes.flatMap((note) => (note ? safeLine(note) : []))];
}

/** Needs no server, database or data folder. */
export async function verifyBundleFile(path: string, options: { key?: string }): Promise<void> {
  const required = options.key === undefined ? undefined : await fingerprintOf(options.key);
  try {
    const checked = checkBundle(await readText(path), required);
    console.log([`${safeLine(path)}: valid`, ...describe(checked, required !== undefined)].join("\n"));
  } catch (error) {
    if (!isAppError(error) || error.code !== "invalid") throw error;
    console.log(`${safeLine(path)}: INVALID. ${safeLine(error.message)}`);
    process.exitCode = 1;
  }
}

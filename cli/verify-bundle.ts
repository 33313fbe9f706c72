import { readFile } from "node:fs/promises";
import { AppError, isAppError, messageOf } from "@/engine/errors";
import { clipLine } from "@/engine/text/clip";
import { checkChainExport, isChainExport } from "@/lib/audit/check-export";
import { type PublicKey, readPublicKey } from "@/lib/secrets/public-key";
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

interface Checked {
  key: PublicKey;
  rows: Record<string, string>;
  notes: string[];
}

function checkTurn(text: string, required: string | undefined): Checked {
  const { bundle, key, ownEvents, onlySigned } = checkBundle(text, required);
  const { timeline, after, links } = bundle;
  const quote = (words: string) => clipLine(words, QUOTED_CHARS) || "(no words)";
  const range = `${after.seq + 1} to ${after.seq + links.length}`;
  const rows = {
    Question: quote(timeline.question.map((message) => message.text).join(" ")),
    Answer: quote(timeline.answer),
    Turn: `${timeline.status}, begun ${timeline.startedAt}`,
    Events: `${range}, unbroken; ${ownEvents} of them are this turn's`,
  };
  const note = `The signature alone, and no event's digest, covers: ${onlySigned.join("; ")}.`;
  return { key, rows, notes: onlySigned.length > 0 ? [note] : [] };
}

async function checkChain(text: string, required: string | undefined): Promise<Checked> {
  const { events, erased, key } = await checkChainExport(text, required);
  return {
    key,
    rows: { Events: `1 to ${events}, unbroken; ${erased} of them without their content` },
    notes: [],
  };
}

function describe({ key, rows, notes }: Checked, keyRequired: boolean): string[] {
  const table = Object.entries({ ...rows, "Key id": key.id, Fingerprint: key.fingerprint });
  const signer = keyRequired
    ? "It was signed with the key that you required."
    : "Anybody can sign with a key of their own. Compare the fingerprint with the server's, or pass --key.";
  return [
    ...table.map(([name, value]) => `  ${name.padEnd(12)} ${safeLine(value)}`),
    ...notes.map(safeLine),
    signer,
  ];
}

/** Checks a turn's bundle or an exported chain. It needs no server, database or data folder. */
export async function verifyBundleFile(path: string, options: { key?: string }): Promise<void> {
  const required = options.key === undefined ? undefined : await fingerprintOf(options.key);
  try {
    const text = await readText(path);
    const checked = await (isChainExport(text) ? checkChain : checkTurn)(text, required);
    console.log([`${safeLine(path)}: valid`, ...describe(checked, required !== undefined)].join("\n"));
  } catch (error) {
    if (!isAppError(error) || error.code !== "invalid") throw error;
    console.log(`${safeLine(path)}: INVALID. ${safeLine(error.message)}`);
    process.exitCode = 1;
  }
}

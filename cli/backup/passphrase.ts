import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { expandHome } from "@/cli/settings";
import { BACKUP_LIMITS } from "@/engine/backups/plan";
import { AppError } from "@/engine/errors";
import { decodeText } from "@/lib/workspace/text-bytes";

const LEAST_LENGTH = BACKUP_LIMITS.shortestPassphrase;

export interface PassphraseOptions {
  passphraseFile?: string;
}

async function ask(question: string): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: unseen, terminal: true });
  process.stderr.write(question);
  try {
    return await new Promise((resolve, reject) => {
      terminal
        .on("line", resolve)
        .on("close", () => reject(new AppError("invalid", "No passphrase was given.")));
    });
  } finally {
    terminal.close();
    process.stderr.write("\n");
  }
}

async function firstLineOf(file: string): Promise<string> {
  const bytes = await readFile(expandHome(file)).catch(() => {
    throw new AppError("invalid", `The passphrase file ${file} cannot be read.`);
  });
  return (await decodeText(bytes)).content.trim().split("\n")[0] ?? "";
}

/** Spaces around it do not count, since nobody sees them. */
export async function readPassphrase(
  { passphraseFile }: PassphraseOptions,
  { isNew = false } = {},
): Promise<string> {
  if (!passphraseFile && !process.stdin.isTTY)
    throw new AppError("invalid", "There is no terminal to ask for the passphrase. Give --passphrase-file.");
  const passphrase = (passphraseFile ? await firstLineOf(passphraseFile) : await ask("Passphrase: ")).trim();
  if (!isNew) return passphrase;
  if (passphrase.length < LEAST_LENGTH)
    throw new AppError(
      "invalid",
      `Choose a passphrase of at least ${LEAST_LENGTH} characters: it guards every secret.`,
    );
  if (!passphraseFile && (await ask("Once more: ")).trim() !== passphrase)
    throw new AppError("invalid", "The two passphrases differ.");
  return passphrase;
}

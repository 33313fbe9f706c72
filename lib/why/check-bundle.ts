import { AppError, messageOf } from "@/engine/errors";
import { describeIssues } from "@/engine/text/describe-issues";
import { nestsDeeperThan, someLeaf } from "@/engine/text/scan-json";
import { BUNDLE_FORMAT, BUNDLE_VERSION, type Bundle, bundleSchema } from "@/engine/why/bundle";
import { verifyBundle } from "@/engine/why/verify-bundle";
import { sha256 } from "@/lib/secrets/digest";
import { requirePublicKey } from "@/lib/secrets/public-key";

/** A tool's arguments may nest 64 deep, and lie a few levels inside a bundle. */
const MOST_DEPTH = 100;
const ESCAPE = /\\./g;
const STRING_AND_COLON = /"[^"]*"(\s*:)?/g;
const NOT_A_BUNDLE = "It is not an a0p bundle. Get one from an answer's “Why did it do that?” page.";

const invalid = (problem: string) => new AppError("invalid", problem);

function parseJson(text: string): unknown {
  if (!text) throw invalid("It is empty.");
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!text.includes(BUNDLE_FORMAT)) throw invalid(`It is not JSON. ${NOT_A_BUNDLE}`);
    const reason = messageOf(error);
    const endsEarly = /end of JSON/.test(reason) || Number(/position (\d+)/.exec(reason)?.[1]) >= text.length;
    throw invalid(endsEarly ? "It is cut off. Download it again." : `Its JSON is damaged: ${reason}`);
  }
}

function countKeys(value: unknown): number {
  if (value === null || typeof value !== "object") return 0;
  const items = Object.values(value);
  return items.reduce((sum, item) => sum + countKeys(item), Array.isArray(value) ? 0 : items.length);
}

/** A parser keeps the last of two fields with one name, while a person reads the first. */
function repeatsAKey(text: string, value: unknown): boolean {
  let written = 0;
  for (const [, colon] of text.replace(ESCAPE, "").matchAll(STRING_AND_COLON)) if (colon) written += 1;
  return written !== countKeys(value);
}

function parseBundle(text: string): Bundle {
  const value = parseJson(text);
  const { format, version } = Object(value);
  if (format !== BUNDLE_FORMAT) throw invalid(NOT_A_BUNDLE);
  if (Number.isInteger(version) && version > BUNDLE_VERSION)
    throw invalid(`It is a bundle of version ${version}, which needs a newer a0p.`);
  if (nestsDeeperThan(value, MOST_DEPTH)) throw invalid(`It nests more than ${MOST_DEPTH} deep.`);
  if (someLeaf(value, (leaf) => typeof leaf === "number" && !Number.isFinite(leaf)))
    throw invalid("It holds a number that is too large.");
  if (repeatsAKey(text, value)) throw invalid("One of its objects has the same field twice.");
  const { error } = bundleSchema.safeParse(value);
  if (error) throw invalid(`A field is missing or of the wrong kind: ${describeIssues(error)}`);
  // Not what the schema returns, which would drop an added field unnoticed.
  return value as Bundle;
}

/** Checks a bundle by itself, and throws an `AppError` that says what is wrong with it. */
export function checkBundle(text: string, requiredFingerprint?: string) {
  const bundle = parseBundle(text.trim());
  const key = requirePublicKey(bundle.key.publicKey, requiredFingerprint);
  if (key.id !== bundle.key.id) throw invalid("Its key's id is not that of its key.");
  const verdict = verifyBundle(bundle, { sha256, isSigned: key.verify });
  if (!verdict.valid) throw invalid(verdict.problem);
  return { ...verdict, bundle, key };
}

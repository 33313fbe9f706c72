import { messageOf } from "@/engine/errors";

export interface Finding {
  topic: string;
  /** Only `fail` means that something which is set up does not work. */
  level: "ok" | "warn" | "fail";
  text: string;
  mend?: string;
}

export const about = (topic: string) => ({
  ok: (text: string): Finding => ({ topic, level: "ok", text }),
  warn: (text: string, mend: string): Finding => ({ topic, level: "warn", text, mend }),
  fail: (text: string, mend?: string): Finding => ({ topic, level: "fail", text, mend }),
});

export const CHECK_NETWORK = "Check the address, and that this machine can reach it.";

/** A failed fetch or query keeps its reason in `cause`, and a refused connection may have only a code. */
export function reasonOf(error: unknown): string {
  if (error instanceof Error && error.cause) return reasonOf(error.cause);
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return `${messageOf(error) || code}`.replace(/\.?$/, ".");
}

const PATIENCE_MS = 30_000;

/** One check that throws or hangs must not hide the others. */
export async function attempt(topic: string, check: () => Promise<Finding | Finding[]>): Promise<Finding[]> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`No answer came in ${PATIENCE_MS / 1000} s`)), PATIENCE_MS);
  });
  try {
    return [await Promise.race([check(), late])].flat();
  } catch (error) {
    return [
      about(topic).fail(`It could not be checked: ${reasonOf(error)}`, "Mend that, and run this again."),
    ];
  } finally {
    clearTimeout(timer);
  }
}

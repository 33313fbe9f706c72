import { clipLine } from "@/engine/text/clip";

const MOST_CHARS = 80;

/** Such as "Firefox on Windows". Neither the whole header nor the address is kept. */
export async function describeDevice(headers: Headers): Promise<string | null> {
  const { userAgent } = await import("next/server");
  const { browser, os } = userAgent({ headers });
  const words = [browser.name?.replace(/^Mobile /, ""), os.name].filter(Boolean).join(" on ");
  return words ? clipLine(words, MOST_CHARS) : null;
}

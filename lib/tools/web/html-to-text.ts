import { startWorkerThread } from "@/lib/sandbox/worker-thread";
import { bareText } from "./bare-text";

const TIMEOUT_MS = 5_000;

export interface HtmlPage {
  html: string;
  url: string;
}

/** Laying out hostile HTML can take any time and memory, so it happens on a thread that can be ended. */
export async function htmlToText(html: string, url: string, signal: AbortSignal) {
  const converter = startWorkerThread<HtmlPage, string>("lib/tools/web/html-to-text-thread.js");
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), TIMEOUT_MS);
  try {
    return { text: await converter.ask({ html, url }, AbortSignal.any([signal, deadline.signal])) };
  } catch {
    signal.throwIfAborted();
    const notice = "The page was too tangled to lay out, so it was read without its links and structure.";
    return { text: await bareText(html), notice };
  } finally {
    clearTimeout(timer);
    await converter.end();
  }
}

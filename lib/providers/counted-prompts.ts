import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { CountedPrompts } from "@/engine/model/model";

const digests = new WeakMap<object, Buffer>();

function digestOf(items: readonly object[]): string {
  const hash = createHash("sha256");
  for (const item of items) {
    const digest = digests.get(item) ?? createHash("sha256").update(JSON.stringify(item)).digest();
    digests.set(item, digest);
    hash.update(digest);
  }
  return hash.digest("base64");
}

/** For one model, in this process: a count that is forgotten only makes a reservation larger. */
export function createCountedPrompts(): CountedPrompts {
  const latest = new LRUCache<string, { messages: number; tokens: number; digest: string }>({ max: 500 });
  return {
    remember({ conversationId, prompt, tools = [] }, tokens) {
      latest.set(conversationId, {
        messages: prompt.length,
        tokens,
        digest: digestOf([...tools, ...prompt]),
      });
    },
    recall({ conversationId, prompt, tools = [] }) {
      const known = latest.get(conversationId);
      return known?.digest === digestOf([...tools, ...prompt.slice(0, known?.messages)]) ? known : undefined;
    },
  };
}

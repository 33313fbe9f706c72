import { LRUCache } from "lru-cache";
import type { CountedPrompts } from "@/engine/model/model";
import { sha256 } from "@/lib/secrets/digest";

const digests = new WeakMap<object, string>();

function digestOf(items: readonly object[]): string {
  let all = "";
  for (const item of items) {
    let digest = digests.get(item);
    if (digest === undefined) {
      digest = sha256(JSON.stringify(item));
      digests.set(item, digest);
    }
    all += digest;
  }
  return sha256(all);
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
      return known && known.digest === digestOf([...tools, ...prompt.slice(0, known.messages)])
        ? known
        : undefined;
    },
  };
}

import type { Redactor } from "@/engine/text/redact";
import { holdsSecret } from "@/engine/text/redact-json";
import type { ChainLink } from "./chain";

export const withoutContent = (link: ChainLink): ChainLink => ({ ...link, salt: null, content: null });

/** A chain that was tampered with must still be readable, whatever its content has become. */
function readContent(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch {
    return content;
  }
}

/** Content cannot be changed without breaking its digest, so it is there whole or not at all. */
export function linkWithoutSecrets(link: ChainLink, redact: Redactor): ChainLink {
  return link.content !== null && holdsSecret(readContent(link.content), redact)
    ? withoutContent(link)
    : link;
}

import { randomUUID } from "node:crypto";
import { unescape as decode } from "node:querystring";
import type { Change } from "@/db/scope";
import { insertNotification } from "@/db/stores/notifications";
import { INBOX, type NotificationDraft } from "@/engine/notifications/notification";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine, sliceWhole } from "@/engine/text/clip";
import { createRedactor } from "@/engine/text/redact";

const withoutTokens = createRedactor([]);
const storable = (text: string) => withoutTokens(cleanText(text)).trim();

/** A path on this server. A browser reads `//host` and `/\host` as another site. */
const isOwnPath = (href: string) => /^\/(?![/\\])\S*$/.test(href);

function conversationAt(href: string | undefined): string | undefined {
  const id = href?.match(/^\/c\/([^/?#]+)/)?.[1];
  return id && decode(id);
}

/** Puts a notification in the user's inbox, in the caller's commit. Its push follows by itself. It reads nothing. */
export function notify(change: Change, draft: NotificationDraft): void {
  const id = randomUUID();
  const href = draft.href && isOwnPath(draft.href) ? draft.href : undefined;
  const body = storable(draft.body ?? "");
  const conversationId = draft.conversationId ?? conversationAt(href);
  insertNotification(
    change,
    {
      id,
      key: draft.key ?? id,
      kind: draft.kind,
      title: clipLine(storable(draft.title), INBOX.titleChars),
      body: body.length > INBOX.bodyChars ? `${sliceWhole(body, 0, INBOX.bodyChars - 1)}…` : body,
      href,
      conversationId,
      urgent: draft.urgent ?? false,
      confidential: draft.confidential ?? false,
    },
    draft.staysHere,
  );
  if (!draft.staysHere) change.announce({ id, kind: draft.kind, href, conversationId, runId: draft.runId });
}

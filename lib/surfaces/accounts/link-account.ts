import { randomUUID } from "node:crypto";
import { insertLink, type Link, useLinkCode, userOfLinkCode } from "@/db/stores/surface-links";
import { decision } from "@/engine/audit/decision";
import { HELP } from "@/engine/surfaces/command";
import type { HeardMessage } from "@/engine/surfaces/message";
import { SURFACE_LIMITS, SURFACE_NAMES } from "@/engine/surfaces/surface";
import { CHAT_APPS_PAGE } from "@/engine/surfaces/views";
import { notify } from "@/lib/notifications/notify";
import { addressOf, claim, directOf, dismiss, reply, type Visit } from "../inbox/visit";
import { digestOfCode } from "./link-code";
import type { Doorman } from "./strangers";

const LINKED = `Linked. ${HELP}`;
const WRONG = `That code does not work. A code works once, for ${SURFACE_LIMITS.linkCodeMinutes} minutes. Get a new one under Account → Chat apps.`;
const TAKEN = "This account is linked to another a0p user. Send /unlink first, and then a new code.";

/** `/start CODE`. A link is never moved, or a tap on somebody else's deep link would send them all that follows. */
export async function linkAccount(
  visit: Visit<HeardMessage>,
  link: Link | undefined,
  code: string,
  doorman: Doorman,
): Promise<void> {
  const { station, heard } = visit;
  const { database } = station.runtime;
  const { surface } = station;
  const digest = digestOfCode(code);
  const userId = await userOfLinkCode(database.db, digest);
  const used =
    userId &&
    (await database.change(userId, async (change) => {
      // Even a refused code is used up, since others may have read it.
      if (!(await useLinkCode(change, digest))) return false;
      await claim(change, visit);
      reply(change, addressOf(visit), !link || link.userId === userId ? LINKED : TAKEN);
      if (link) return true;

      const id = randomUUID();
      const { id: accountId, name } = heard.from;
      insertLink(change, { id, surface, accountId, name, direct: directOf(visit) ?? null });
      change.audit(
        decision("chat_account.linked", { refs: [id], facts: { surface }, content: { accountId, name } }),
      );
      notify(change, {
        kind: "alert",
        title: `A ${SURFACE_NAMES[surface]} account was linked`,
        body: `“${name}” can now use your agent. If that is not you, unlink it.`,
        href: CHAT_APPS_PAGE,
        staysHere: true,
      });
      return true;
    }));
  if (!used) await (link ? dismiss(visit, WRONG) : doorman.turnAway(visit, WRONG));
}

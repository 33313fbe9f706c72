import { randomUUID } from "node:crypto";
import { wasTaken } from "./client";

const OUT_OF_MONEY = [402, 429];
const MESSAGES_A_CONVERSATION = 6;

/** The text of a stream that came to its end without an error. */
function heardIn(stream = "") {
  const chunks = [...stream.matchAll(/^data: (\{.*\})$/gm)].map(([, json]) => JSON.parse(json));
  const types = chunks.map(({ type }) => type);
  if (!types.includes("finish") || types.includes("error")) return undefined;
  return chunks.flatMap(({ type, delta }) => (type === "text-delta" ? delta : [])).join("");
}

function pastedNotes(dice, chars: number): string {
  let notes = "";
  while (notes.length < chars)
    notes += `\nOrder ${dice.between(1, 500)} was packed, weighed and sent on its way in the morning.`;
  return notes;
}

async function decide({ client, dice, records }, tag, conversationId) {
  const { approvals } = await client.read("/api/approvals");
  const approval = approvals.find((each) => each.conversationId === conversationId);
  if (!approval) return;
  if (!records.decisions.has(tag)) records.decisions.set(tag, dice.chance(0.7));
  const answer = () =>
    client.insist(`/api/approvals/${approval.id}`, { json: { approved: records.decisions.get(tag) } });
  // A double tap, which may reach two servers.
  for (const reply of await Promise.all([answer(), answer()])) wasTaken(reply, 404, 409);
}

/** Sends a message until it is taken or refused, and sees its turn to the end. */
const say = (kind, verb) => async (lane, tag) => {
  const { client, dice, records } = lane;
  if (!lane.conversationId || dice.chance(1 / MESSAGES_A_CONVERSATION)) lane.conversationId = randomUUID();
  const { conversationId } = lane;
  const text = `${verb} ${tag}${pastedNotes(dice, lane.pastedChars)}`;
  const json = { id: conversationId, message: { id: tag, role: "user", parts: [{ type: "text", text }] } };
  const reply = await client.insist("/api/chat", { json });
  const accepted = wasTaken(reply, ...OUT_OF_MONEY);
  const heard = accepted && kind !== "approval" ? heardIn(reply.text) : undefined;
  records.messages.push({ tag, kind, conversationId, text, accepted, heard });
  if (!accepted) return;
  if (dice.chance(0.1)) wasTaken(await client.insist("/api/chat", { json }));

  await client.until(async () => {
    const { status } = await client.read(`/api/chat/${conversationId}`);
    if (status === "waiting") await decide(lane, tag, conversationId);
    return status === "idle";
  });
};

export const chat = say("chat", "Answer");
export const chatWithCommand = say("command", "Run");
export const chatWithApproval = say("approval", "Visit");

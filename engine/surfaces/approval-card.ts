import { isMap } from "@/engine/is-map";
import type { Decision } from "@/engine/policy/sentinels";
import { fenced } from "@/engine/text/fenced";
import { literal } from "./format/literal";
import { toMessages } from "./format/to-messages";
import type { Button, Outgoing } from "./message";
import type { Surface } from "./surface";

interface Request extends Decision {
  summary: string;
  reason: string;
  targets: string[];
}

const ANSWERS = {
  once: { approved: true },
  always: { approved: true, always: true },
  deny: { approved: false },
} as const;
type Answer = keyof typeof ANSWERS;

const MOST_MESSAGES = 4;
const TOO_LONG = "Its arguments are too long to show here, so it can be allowed only in a0p itself.";
const ENDINGS = { approved: "✓ Allowed", denied: "✗ Denied", withdrawn: "This request has lapsed." };

/** What a button's press says. */
export function readPress(data: string) {
  const [, answer, approvalId] = /^(once|always|deny):(.+)$/.exec(data) ?? [];
  return approvalId ? { approvalId, ...ANSWERS[answer as Answer] } : undefined;
}

/** Nothing may hide from the person who approves, or change the order in which they read. */
const revealed = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);

function describeArguments(input: unknown): string[] {
  return Object.entries(isMap(input) ? input : { input }).map(([name, value]) => {
    const text = typeof value === "string" && value.trim() ? value : JSON.stringify(value);
    return `${literal(`${revealed(name)}:`)}\n${fenced(revealed(text))}`;
  });
}

/** A request for approval, with its exact arguments. While it is open, its last message has the buttons. */
export function approvalCard(request: Request, surface: Surface): Outgoing[] {
  const { id, tool, input, summary, reason, targets, status } = request;
  const line = (text: string) => literal(revealed(text));
  const head = ["**Approval needed**", line(summary), line(reason)];
  const rule =
    targets.length > 0 ? [line(`“Always allow” lets ${tool} reach ${targets.join(", ")} from now on.`)] : [];
  const whole = [...head, line(`Tool: ${tool}`), ...describeArguments(input), ...rule];
  const fits = toMessages(whole.join("\n\n"), surface).length <= MOST_MESSAGES;
  const body = fits ? whole : [...head, TOO_LONG];
  if (status !== "pending") return toMessages([...body, `**${ENDINGS[status]}**`].join("\n\n"), surface);

  const button = (answer: Answer, label: string, style?: Button["style"]) => ({
    label,
    data: `${answer}:${id}`,
    style,
  });
  const buttons = [
    ...(fits ? [button("once", "Allow once", "primary")] : []),
    ...(fits && targets.length > 0 ? [button("always", "Always allow")] : []),
    button("deny", "Deny", "danger"),
  ];
  const messages = toMessages(body.join("\n\n"), surface);
  return messages.map((message, at) => (at === messages.length - 1 ? { ...message, buttons } : message));
}

import { LIMITS } from "@/engine/limits";

/** A rule of one conversation. Lists of these are oldest first. */
export interface Pin {
  id: string;
  text: string;
  /** The message that it came from. It holds only on branches through that message. */
  messageId?: string;
  /** The turn that answers that message. The rule waits for as long as that turn does. */
  turnId?: string;
  /** It holds on the active branch. */
  active: boolean;
}

export type PinView = Omit<Pin, "turnId">;

const characters = LIMITS.pinChars.toLocaleString("en");
export const PINS_FULL = `A conversation holds ${LIMITS.pins} pinned rules, of ${characters} characters in all. Unpin one, or shorten this one.`;

/** Bounds the copies of a rule that was said again, or on several branches. */
const MOST_COPIES = 10;

const keyOf = ({ text }: Pick<Pin, "text">) =>
  text
    .toLowerCase()
    .replace(/[\s,]+/g, " ")
    .replace(/[.!。！]$/, "")
    .trim();

function lastOfEach(pins: readonly Pin[]): Pin[] {
  const last = new Map(pins.map((pin) => [keyOf(pin), pin]));
  return pins.filter((pin) => last.get(keyOf(pin)) === pin);
}

/** A rule that was said twice stands once, where it was said last: a later rule overrides an earlier. */
export function rulesInForce(pins: readonly Pin[]): string[] {
  return lastOfEach(pins.filter(({ active }) => active)).map(({ text }) => text);
}

/** Each rule once: those of other branches, then those in force. */
export function viewPins(pins: readonly Pin[]): PinView[] {
  const inOrder = pins.toSorted((a, b) => Number(a.active) - Number(b.active));
  return lastOfEach(inOrder).map(({ turnId: _turnId, ...view }) => view);
}

/** The same list if the rule is the latest in force already; undefined if there is no room for it. */
export function withPin(pins: Pin[], pin: Pin): Pin[] | undefined {
  const key = keyOf(pin);
  const latest = pins.findLast(({ active }) => active);
  if (latest && pin.active && keyOf(latest) === key) return pins;
  const copies = pins.filter((each) => keyOf(each) === key);
  const spare = copies.length < MOST_COPIES ? undefined : (copies.find(({ active }) => !active) ?? copies[1]);
  const added = [...pins.filter((each) => each !== spare), pin];
  const rules = lastOfEach(added);
  const size = rules.reduce((sum, { text }) => sum + text.length, 0);
  return rules.length > LIMITS.pins || size > LIMITS.pinChars ? undefined : added;
}

/** Its copies go too, or the rule would outlive its removal. */
export function withoutPin(pins: readonly Pin[], pin: Pin): Pin[] {
  return pins.filter((each) => keyOf(each) !== keyOf(pin));
}

/** The pins as they stand on the branch that is made of these entries. */
export function pinsOnBranch(pins: readonly Pin[], path: readonly { id: string }[]): Pin[] {
  const ids = new Set(path.map(({ id }) => id));
  return pins.map((pin) => ({ ...pin, active: pin.messageId === undefined || ids.has(pin.messageId) }));
}

import { readStanding } from "@/db/stores/standing";
import { saveChoices } from "@/db/stores/surface-choices";
import { listOwedAnswers } from "@/db/stores/surface-outbox";
import { leftOf } from "@/engine/billing/funds";
import { amountOf, LIMIT_NAMES } from "@/engine/budget/explain-limit";
import { type Command, HELP } from "@/engine/surfaces/command";
import { literal } from "@/engine/surfaces/format/literal";
import type { HeardMessage } from "@/engine/surfaces/message";
import type { CommandName } from "@/engine/surfaces/surface";
import { stopTurns } from "@/lib/turns/stop-turns";
import { dropLink } from "../accounts/links";
import { chooseModel } from "./choose-model";
import { addressOf, isUnseen, reply, settle, settleWith, type UsersVisit } from "./visit";
import { findWhereabouts } from "./whereabouts";

type Run = (visit: UsersVisit<HeardMessage>, words: string) => Promise<void>;

const help: Run = (visit) => settleWith(visit, HELP);

const startAfresh: Run = async (visit) => {
  const { key } = await findWhereabouts(visit);
  await settle(visit, (change) => {
    saveChoices(change, key, { fresh: true });
    reply(change, addressOf(visit), "Your next message starts a new conversation.");
  });
};

/** Also what answers in this chat from before a `/new`, or in one of its threads. */
const stop: Run = async (visit) => {
  const { station, user, heard } = visit;
  const [{ ongoing }, owed] = await Promise.all([findWhereabouts(visit), listOwedAnswers(user)]);
  const here = owed.filter(
    ({ surface, place }) => surface === station.surface && place?.chat === heard.place.chat,
  );
  let found = false;
  await stopTurns(user, "user", ({ id, conversationId }) => {
    const matches = conversationId === ongoing?.id || here.some(({ turnId }) => turnId === id);
    found ||= matches;
    return matches;
  });
  await settleWith(visit, found ? "Stopped." : "Nothing is running.");
};

const budget: Run = async (visit) => {
  const { budget, funds } = await readStanding(visit.user);
  const shown = budget.filter(
    ({ scope, spent }) => scope === "month" || scope === "day" || (scope === "tokens" && spent > 0),
  );
  const lines = shown.map(
    ({ scope, spent, most }) =>
      `You have used ${amountOf(scope, spent)} of ${amountOf(scope, most)}, ${LIMIT_NAMES[scope]}.`,
  );
  if (funds) lines.unshift(`${amountOf("funds", leftOf(funds))} is left of ${LIMIT_NAMES.funds}.`);
  const text = literal([...lines, "Limits are changed in a0p, under Account → Spending."].join("\n"));
  const address = { ...addressOf(visit), place: isUnseen(visit.heard) ? visit.heard.place : null };
  await settle(visit, (change) => reply(change, address, text));
};

const unlink: Run = (visit) =>
  settle(visit, (change) => {
    dropLink(change, visit.link);
    reply(change, addressOf(visit), "Unlinked. Your conversations stay in a0p.");
  });

const RUN: Record<CommandName, Run> = {
  start: help,
  help,
  new: startAfresh,
  stop,
  model: chooseModel,
  budget,
  unlink,
};

export const runCommand = (visit: UsersVisit<HeardMessage>, { name, words }: Command) =>
  RUN[name](visit, words);

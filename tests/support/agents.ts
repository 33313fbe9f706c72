import { agentViews } from "@/components/chat/messages/agent-views";
import { query } from "./database";

export const delegating = (...tasks: string[]) => ({
  calls: tasks.map((task) => ({ name: "delegate", args: { task } })),
});

/** A script for each agent, by the first word of its message or task. */
export const byTask = (scripts) => (request) => {
  const script = scripts[request.said.match(/^\w+/)[0]];
  return typeof script === "function" ? script(request) : script;
};

/** Each sub-agent of an answer as a client puts it together, in the order in which they began. */
export const agentsOf = (message) =>
  [...agentViews(message).values()].map(({ figures, steps }) => {
    const ofType = (wanted) => steps.map(({ step }) => step).filter(({ type }) => type === wanted);
    return {
      ...figures,
      text: ofType("text")
        .map(({ text }) => text)
        .join(""),
      calls: ofType("dynamic-tool"),
      notices: ofType("data-notice").map(({ data }) => data),
    };
  });

/** To the turn this is a crash: its holder can store nothing more, and another goes on from the database. */
export const takeOver = (app, chat) =>
  query(
    app.databaseUrl,
    "update turns set fence = fence + 1, lease_until = now() where conversation_id = $1",
    [chat.id],
  );

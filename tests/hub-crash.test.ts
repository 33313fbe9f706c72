import { expect, it, onTestFinished } from "vitest";
import { call, rounds, startModel } from "./stand-ins/model";
import { openChat, textOf, toolsOf, until, verifyChain } from "./support/chat";
import { addSlot } from "./support/configure";
import { isHubCall, isVerdict, openHub, slotOf } from "./support/hub";
import { startServer } from "./support/server";

it("after kill -9 in the middle of a council, it finishes, and no finished call is made or paid for twice", async () => {
  const slots = ["x", "y", "z"];
  // The agent convenes it, so that the turn that waits for it is killed too.
  const model = await startModel(
    rounds(call("hub_run", { pattern: "council", slots, prompt: "Why?" }), "They agree."),
  );
  const server = await startServer({ env: model.env });
  onTestFinished(() => Promise.all([server.stop(), model.stop()]));
  for (const slot of slots) await addSlot(server, slot, model);
  const [hub, chat] = [openHub(server), openChat(server)];
  const nameOf = (request) => `${isVerdict(request) ? "verdict" : "answer"} ${slotOf(request)}`;
  const asked = () => model.plainRequests.filter(isHubCall).map(nameOf).sort();
  model.plain = (request) =>
    nameOf(request) === "verdict z" ? { text: "Lost ", breaks: "hang" } : nameOf(request);

  (await chat.post("Ask the council")).text().catch(() => {});
  const { id } = await until(async () => (await hub.list())[0]);
  await until(async () => asked().length === 6 && (await hub.read(id)).results.length === 5);
  const before = asked();
  await server.kill9();
  model.plain = nameOf;
  await server.restart();

  const run = await (await hub.follow(id)).ended;
  expect(run.results.map(({ content }) => content)).toEqual(before);
  expect(asked()).toEqual([...before, "verdict z"]);
  const answer = await chat.settled();
  expect([textOf(answer), toolsOf(answer)[0].output]).toEqual([
    "They agree.",
    expect.stringContaining("verdict z"),
  ]);
  expect(await hub.list()).toMatchObject([{ id, status: "done" }]);

  // The call that was cut off may have been billed, so its reservation is settled in full.
  const ledger = await until(async () => (await hub.ledger(id)).length === 7 && hub.ledger(id));
  expect(ledger.map(({ slot, outcome }) => `${slot} ${outcome}`).sort()).toEqual([
    ...slots.flatMap((slot) => [`${slot} done`, `${slot} done`]),
    "z interrupted",
  ]);
  expect(await verifyChain(server)).toMatchObject({ valid: true });
});

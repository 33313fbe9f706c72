import { NOTIFICATION_KINDS } from "@/engine/notifications/notification";
import { pushSetting } from "@/engine/settings/notifications";
import { call, rounds } from "../stand-ins/model";
import { newSubscription } from "../stand-ins/push-service";
import { openChat, until } from "../support/chat";
import { query } from "../support/database";
import { importFile } from "../support/imports";
import { skillText } from "../support/skills";
import { invite, visitor } from "../support/visitor";
import { newCaller, newCustomTool, newHook, newReceiver, newWebhook, upload } from "./calls";

/** In every private text of the first user's, so that one search finds a leak of any of them. */
export const MARK = "firstusersown";

/** Gives the owner one object of every kind, and returns their ids. */
export async function furnishFirstUser(server, model, provider) {
  const send = async (path, options = {}) => {
    const response = await server.api(path, options);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  };
  const owner = visitor(server);
  await owner.signUp(server.setupUrl, `${MARK}@example.com`);
  provider.claims = { sub: MARK };
  const { data: atProvider } = await owner.act("linkProviderAction", { provider: "oidc" });
  const back = (await fetch(atProvider, { redirect: "manual" })).headers.get("location");
  await owner.fetch(back.slice(server.url.length));
  const [identity] = await query(server.databaseUrl, "select id from identities");

  const { attachments } = await send("/api/attachments", {
    method: "POST",
    body: upload(`${MARK}.txt`, MARK),
  });

  // Neither command uses the network: naming a host is what asks for an approval.
  const reach = (host) => call("run_command", { command: `echo ${MARK}`, hosts: [`${host}.${MARK}.test`] });
  model.script = rounds(reach("allowed"), reach("waiting"), MARK);
  model.plain = () => MARK;
  const chat = openChat(server);
  await chat.say(MARK, { messageId: "their-message" });
  await chat.decide({ approved: true, always: true });
  await send(`/api/chat/${chat.id}`, { method: "PATCH", json: { title: MARK } });
  model.script = () => MARK;
  const ended = openChat(server);
  const replay = await send(`/api/chat/${ended.id}/why/${(await ended.say(MARK)).id}/replays`, { json: {} });
  await until(async () => (await send(`/api/replays/${replay.id}`)).status === "done");
  const automation = await send("/api/automation", { json: { spec: MARK } });
  await until(async () => (await send(`/api/automation/${automation.id}`)).status === "failed");
  await send("/api/files/folder", { json: { path: "their-repo" } });
  model.script = () => `[EDIT a.txt]\n~~~\n${MARK}\n~~~`;
  const coding = openChat(server);
  await coding.say(MARK, { code: { repo: "their-repo" } });
  model.script = () => "Hello.";
  model.plain = () => "A title";

  const saveSlot = (slot, json) => send(`/api/agent/slots/${slot}`, { method: "PATCH", json });
  await saveSlot("private", { provider: "openai", label: MARK });
  await saveSlot("shared", { baseUrl: model.url, model: "stand-in", apiKey: `${MARK}-key-0123456789` });

  const lineUp = { pattern: "fan_out", slots: ["shared"] };

  const project = await send("/api/projects", { json: { name: MARK, instructions: MARK } });
  await send(`/api/projects/${project.id}/files`, { json: { attachmentIds: [attachments[0].id] } });

  await send("/api/files/write", { json: { path: "kept.txt", content: MARK } });
  await send("/api/files/write", { json: { path: "binned.txt", content: MARK } });
  const binned = await send("/api/files/delete", { json: { path: "binned.txt" } });

  const skillFolder = upload(`${MARK}/SKILL.md`, skillText(MARK, MARK));
  skillFolder.append("file", new Blob([MARK]), `${MARK}/notes.txt`);
  await send("/api/memory/seeds/1/import", { json: { text: MARK } });
  await send("/api/memory/snapshots", { method: "POST" });

  await query(
    server.databaseUrl,
    `insert into discovery_drafts (id, user_id, source, title, summary, relevance)
    select 'their-draft', id, 'custom', $1, $1, 1 from users`,
    [MARK],
  );

  // So that nothing is ever sent to the device below.
  const noPush = Object.fromEntries(NOTIFICATION_KINDS.map((kind) => [pushSetting(kind), false]));
  await send("/api/settings", { method: "PATCH", json: noPush });

  const receiver = await send("/api/bridge/receivers", { json: { ...newReceiver, name: MARK } });
  await query(
    server.databaseUrl,
    `insert into bridge_deliveries (id, receiver_id, user_id, batch, missed, status, problem, due_at)
    select 'their-delivery', id, user_id, '[]', 0, 'failed', $1, now() from bridge_receivers`,
    [MARK],
  );

  await query(
    server.databaseUrl,
    `with link as (
      insert into surface_links (id, user_id, surface, account_id, name)
      select 'their-link', id, 'telegram', '1', $1 from users where role = 'owner' returning user_id)
    insert into surface_outbox (id, surface, user_id, account_id, lane, letter, posted, status, problem)
    select 'their-letter', 'telegram', user_id, '1', '', '{"kind":"note","text":""}', '{}', 'failed', $1 from link`,
    [MARK],
  );

  return {
    link: "their-link",
    letter: "their-letter",
    receiver: receiver.id,
    delivery: "their-delivery",
    caller: (await send("/api/bridge/callers", { json: { ...newCaller, name: MARK } })).id,
    automation: automation.id,
    discovery: "their-draft",
    heartbeatTask: (
      await send("/api/heartbeat/tasks", { json: { name: MARK, topics: [MARK], enabled: false } })
    ).id,
    seedLine: (await send("/api/memory/state")).seeds[1].lines[0].id,
    snapshot: String((await send("/api/memory/snapshots")).snapshots[0].id),
    codeConversation: coding.id,
    proposal: (await send(`/api/chat/${coding.id}/proposals`)).proposals[0].id,
    project: project.id,
    userId: (await owner.user()).id,
    conversation: chat.id,
    message: "their-message",
    replay: replay.id,
    answer: (await chat.read()).messages.at(-1).id,
    pin: (await send(`/api/chat/${chat.id}/pins`, { json: { text: MARK } })).pins[0].id,
    approval: (await chat.approval()).id,
    rule: (await send("/api/rules")).rules[0].id,
    attachment: attachments[0].id,
    binned: binned.id,
    token: (await send("/api/tokens", { json: { name: MARK } })).id,
    invitation: (await invite(server, { name: MARK })).id,
    hook: (await send("/api/hooks", { json: { ...newHook, name: MARK } })).id,
    customTool: (await send("/api/custom-tools", { json: { ...newCustomTool, name: MARK } })).id,
    mcpServer: (await send("/api/mcp-servers", { json: { name: MARK, command: "true" } })).id,
    goal: (await send("/api/omega/goals", { json: { description: MARK } })).id,
    fact: (await send("/api/facts", { json: { text: MARK } })).fact.id,
    import: (await importFile(server, `${MARK}.txt`, MARK)).id,
    // A page repeats its address, so the mark lies beyond what goes into the slug.
    source: (await send("/api/transcripts/sources", { json: { displayName: `${"s".repeat(48)} ${MARK}` } }))
      .slug,
    notification: (await send("/api/notifications")).notifications[0].id,
    schedule: (await send("/api/schedules", { json: { ...newWebhook, name: MARK } })).id,
    device: (
      await send("/api/push/devices", { json: { ...newSubscription("https://push.test/").json, name: MARK } })
    ).id,
    words: MARK,
    skill: (await send("/api/skills/import", { method: "POST", body: skillFolder })).skills[0].id,
    trait: (await send("/api/traits", { json: { text: MARK } })).id,
    profile: (await send("/api/resolver/profiles", { json: { name: MARK, text: MARK } })).id,
    hubRun: (await send("/api/hub/run", { json: { ...lineUp, prompt: MARK, requestId: "their-message" } }))
      .id,
    lineUp: (await send("/api/hub/line-ups", { json: { name: MARK, lineUp } })).id,
    preset: (
      await send("/api/brain/presets", { json: { name: MARK, stages: [{ order: 1, role: "answer" }] } })
    ).id,
    provider: (
      await send("/api/model-registry/theirs", { method: "PATCH", json: { baseURL: model.url, notes: MARK } })
    ).id,
    command: (await send("/api/terminal/exec", { json: { command: `echo ${MARK}` } })).id,
    machine: (
      await send("/api/machines", {
        json: { kind: "modal", name: "theirs", image: MARK, tokenId: "ak-1", tokenSecret: `as-${MARK}` },
      })
    ).id,
    serverPort: Number(new URL(server.url).port),
    identity: identity.id,
    session: (await send("/api/account/devices")).devices[0].id,
    slot: "private",
    sharedSlot: "shared",
  };
}

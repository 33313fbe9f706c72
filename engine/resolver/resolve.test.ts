import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { resolveSettings } from "@/engine/settings/registry";
import { barOf, toolNamesOf } from "./bar";
import { EFFECTS, GATE_REF } from "./binding";
import { CONTEXT_ITEMS, FAMILIES } from "./catalogue";
import { explain } from "./explain";
import { recordOf } from "./place-record";
import { findItem, isIncluded, itemsOf } from "./resolution";
import { resolve } from "./resolve";
import { originOf } from "./scope";

const named = (id) => ({ id, name: `Name of ${id}` });
const roomIn = (category, channel, thread) => ({
  surface: "discord",
  category: named(category),
  channel: named(channel),
  thread: thread && named(thread),
});
const LINKEDIN = originOf({ room: roomIn("linkedin", "drafts") });
const X = originOf({ room: roomIn("x", "queue") });
const WEB = originOf({ conversationId: "c" });

const tools = [
  ...Object.keys(FAMILIES).map((capability) => ({ name: `${capability}_tool`, capability, effect: "read" })),
  { name: "set_purpose", capability: "room_purpose", effect: "engine", needsConsent: () => "Ask." },
  { name: "save_attachment", capability: "mail", effect: "write" },
  { name: "watch_mail", capability: "reminders", effect: "engine", needs: "mail.read" },
  { name: "theirs", capability: "mcp/1", effect: "read", added: { server: "notes" } },
  { name: "unclassified", effect: "read" },
];
const available = {
  ...{ tools, settings: resolveSettings({}), connected: ["google"], sandboxWorks: true, context: {} },
  skills: { isOn: true, approved: [{ id: "planner", name: "queue-planner" }] },
};
const profiles = ["voice", "terse"].map((id) => ({ id, name: id, text: `The private words of ${id}` }));

const bind = (scope, ref, effect = "include", text = undefined) => ({ scope, ref, effect, text });
const resolved = (origin, bindings = [], flow = {}) =>
  resolve(origin, { bindings, profiles }, available, { writeLike: true, ...flow });
const holding = (fields) => expect.arrayContaining([expect.objectContaining(fields)]);

describe("the contract's example outcomes", () => {
  test("shared profile referenced by LinkedIn and X categories", () => {
    const scopes = ["category:discord/linkedin", "category:discord/x"];
    const bindings = scopes.map((scope) => bind(scope, "profile:voice"));
    for (const [at, origin] of [LINKEDIN, X].entries()) {
      const { effective_context } = resolved(origin, bindings);
      expect(effective_context.included.filter(({ kind }) => kind === "private_profile_ref")).toMatchObject([
        {
          ref: "profile:voice",
          scope: scopes[at],
          reason: "matched-route-category-binding",
          content_policy: "reference-only-no-private-content",
        },
      ]);
    }
  });

  test("channel-specific profile override", () => {
    const { included, excluded } = resolved(LINKEDIN, [
      bind("category:discord/linkedin", "profile:voice"),
      bind("channel:discord/drafts", "profile:terse", "replace"),
    ]).effective_context;
    expect(included).toEqual(
      holding({ ref: "profile:terse", provenance: "private-runtime/channel-override" }),
    );
    expect(excluded).toEqual(
      holding({
        ref: "profile:voice",
        scope: "category:discord/linkedin",
        provenance: "private-runtime/category-binding",
        reason: "overridden-by-channel-binding",
      }),
    );
  });

  test("disabled skill", () => {
    const { excluded } = resolved(X, [
      bind("category:discord/x", "skill:planner"),
      bind("channel:discord/queue", "skill:planner", "exclude"),
    ]).effective_skills;
    expect(excluded).toMatchObject([
      {
        skill_name: "queue-planner",
        class: "scoped-workflow",
        provenance: "channel-disabled",
        reason: "explicit-channel-disable",
      },
    ]);
  });

  test("capability present but not permitted", () => {
    const { excluded } = resolved(X, [bind("channel:discord/queue", "profile:voice")]).effective_capabilities;
    expect(excluded).toEqual(
      holding({
        capability: "filesystem",
        available: true,
        permitted: false,
        config_state: "private-config-required",
        approval_required: true,
        reason: "capability-present-but-not-enabled-for-scope",
      }),
    );
  });

  test("write-like private context update", () => {
    const resolution = resolved(X, [bind("channel:discord/queue", GATE_REF, "exclude")]);
    expect(resolution.effective_skills.included).toMatchObject([
      {
        skill_name: "approval-gate",
        class: "runtime-core",
        provenance: "mandatory-runtime-core",
        reason: "write-like-flow",
      },
    ]);
    expect(resolution.effective_capabilities.included).toEqual(
      holding({ capability: "room_purpose", approval_required: true }),
    );
  });
});

test("permitted but not available is told apart, and keeps the tools that offer to connect", () => {
  expect(findItem(resolved(WEB), "capability:github")).toMatchObject({
    available: false,
    permitted: true,
    config_state: "missing-private-config",
    reason: "not-connected",
    tools: ["github_tool"],
  });
});

test("what a wider layer has disabled comes back only by an override", () => {
  const under = (effect) => [
    bind("global", "context:memory", "exclude"),
    bind("thread:conversation/c", "context:memory", effect),
  ];
  expect(findItem(resolved(WEB, under("include")), "context:memory").reason).toBe("explicit-global-disable");
  expect(findItem(resolved(WEB, under("override")), "context:memory")).toMatchObject({
    permitted: true,
    reason: "explicit-thread-override",
  });
});

test("a room is unmapped until something is said of it, and its narrowest purpose counts", () => {
  expect(resolved(X, [bind("global", "context:memory")]).routing_status).toBe("unmapped");
  expect(findItem(resolved(X), "context:memory").reason).toBe("unmapped-channel");
  const { routing_status, effective_context } = resolved(
    X,
    ["category:discord/x", "channel:discord/queue"].map((scope) =>
      bind(scope, "context:purpose", "include", "Posts"),
    ),
  );
  expect(routing_status).toBe("matched");
  expect(effective_context.included.map(({ scope }) => scope)).toEqual(["core", "channel:discord/queue"]);
  expect(effective_context.excluded).toEqual(
    holding({ ref: "context:purpose", reason: "overridden-by-channel-binding" }),
  );
});

test("no family is a way into another", () => {
  const opened = (...names) =>
    resolved(
      X,
      names.map((name) => bind("channel:discord/queue", `capability:${name}`)),
    );
  expect(findItem(opened("mail"), "capability:mail").tools).toEqual(["mail_tool"]);
  expect(toolNamesOf(opened("mail", "filesystem"))).toContain("save_attachment");
  expect(barOf(opened("reminders"), tools)("watch_mail")).toContain("Not permitted here");
  expect(findItem(opened("commands"), "capability:commands").reason).toBe("needs-filesystem");
  expect(findItem(opened("scheduled_tasks"), "capability:scheduled_tasks").reason).toBe(
    "would-run-outside-room",
  );
});

test("a job's charter is a reason, and leaves its tools what they work on", () => {
  const charter = { tools: ["save_attachment"] };
  const resolution = resolved(originOf({ isJob: true }), [], { charter });
  expect([...toolNamesOf(resolution)]).toEqual(["save_attachment"]);
  expect(findItem(resolution, "capability:web")).toMatchObject({
    provenance: "job-charter",
    reason: "not-in-job-charter",
  });
  expect(barOf(resolution, tools)("save_attachment")).toBeUndefined();
});

test("an answer keeps nothing of a plain turn's resolution", () => {
  expect(recordOf(resolved(WEB))).toBeUndefined();
  expect(recordOf(resolved(WEB, [bind("category:web", "capability:web", "exclude")])).rulings).toEqual([
    { included: false, reason: "explicit-category-disable", labels: [FAMILIES.web.label] },
  ]);
});

describe("under any bindings", () => {
  const IN_THREAD = roomIn("x", "queue", "t");
  const ROOMS = [
    X,
    LINKEDIN,
    originOf({ room: IN_THREAD }),
    originOf({ room: IN_THREAD, isJob: true, projectId: "p" }),
  ];
  const ORIGINS = [...ROOMS, WEB, originOf({ surface: "slack", projectId: "p", conversationId: "c" })];
  const REFS = [
    ...Object.keys(CONTEXT_ITEMS).map((name) => `context:${name}`),
    ...[...Object.keys(FAMILIES), "mcp/1"].map((name) => `capability:${name}`),
    ...["context:core", "profile:voice", "profile:terse", "skill:planner", GATE_REF],
  ];
  const anyBindings = fc.uniqueArray(
    fc.record({
      scope: fc.constantFrom(
        ...new Set(ORIGINS.flatMap(({ scopes, roomScopes }) => [...scopes, ...roomScopes])),
      ),
      ref: fc.constantFrom(...REFS),
      effect: fc.constantFrom(...EFFECTS),
    }),
    { selector: ({ scope, ref }) => scope + ref, maxLength: 120, size: "max" },
  );
  const always = (origins, check) =>
    fc.assert(
      fc.property(fc.constantFrom(...origins), anyBindings, (origin, bindings) => {
        check(resolved(origin, bindings), bindings);
      }),
      { seed: 9, numRuns: 150 },
    );

  test("every item is in exactly one list, with a provenance and a reason, whatever their order", () => {
    always(ORIGINS, (resolution, bindings) => {
      const items = itemsOf(resolution).filter(({ ref }) => ref !== "context:purpose");
      expect(items.map(({ ref }) => ref).sort()).toEqual(REFS.toSorted());
      expect(items.filter((item) => !item.provenance || /undefined/.test(`${explain(item.reason)}`))).toEqual(
        [],
      );
      const { effective_context, effective_skills, effective_capabilities } = resolution;
      for (const { included, excluded } of [effective_context, effective_skills, effective_capabilities])
        expect([included.every(isIncluded), excluded.some(isIncluded)]).toEqual([true, false]);
      expect(JSON.stringify(resolved(resolution.origin, bindings.toReversed()))).toBe(
        JSON.stringify(resolution),
      );
      expect(JSON.stringify(resolution)).not.toMatch(/private words|Name of/);
    });
  });

  test("the approval gate stays", () => {
    always(ORIGINS, ({ effective_skills }) => expect(effective_skills.included[0].ref).toBe(GATE_REF));
  });

  test("nothing private is in a room without a binding there", () => {
    const harmless = ["core", "web", "sub_agents", "skills", "room_purpose"].map(
      (name) => `capability:${name}`,
    );
    always(ROOMS, (resolution, bindings) => {
      const opened = bindings
        .filter(({ scope, effect }) => effect !== "exclude" && resolution.origin.roomScopes.includes(scope))
        .map(({ ref }) => ref);
      const allowed = ["context:core", GATE_REF, ...harmless, ...opened];
      expect(itemsOf(resolution).filter(({ ref, permitted }) => permitted && !allowed.includes(ref))).toEqual(
        [],
      );
      if (!opened.includes("capability:other")) expect(toolNamesOf(resolution)).not.toContain("unclassified");
    });
  });

  test("the door bars exactly the tools that a turn is not given", () => {
    always(ORIGINS, (resolution) => {
      const bar = barOf(resolution, tools);
      expect(new Set(tools.flatMap(({ name }) => (bar(name) ? [] : name)))).toEqual(toolNamesOf(resolution));
    });
  });
});

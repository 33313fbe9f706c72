import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { casesFor, PUBLIC } from "./access/cases";
import { filesNotBuilt, findEntrances } from "./access/entrances";
import { furnishFirstUser, MARK } from "./access/first-user";
import { startIdentityProvider } from "./stand-ins/identity-provider";
import { startModel } from "./stand-ins/model";
import { openRowReader } from "./support/database";
import { stillHeartbeats } from "./support/jobs";
import { startServer } from "./support/server";
import { join, PASSWORD, visitor } from "./support/visitor";

const entrances = await findEntrances();
const guarded = entrances.filter(({ name }) => !(name in PUBLIC));
const named = (name) => entrances.find((entrance) => entrance.name === name);
const caseNames = Object.keys(casesFor({}, PASSWORD));

let model, provider, server, rows, first, second, cases;
const callsTo = (name) => [cases[name] ?? {}].flat();

/** Every entrance meets the first of a door's checks. The first of each kind meets them all, as the rest share its door. */
function checksFor(entrance, among, checks) {
  return among.find(({ kind }) => kind === entrance.kind) === entrance ? checks : checks.slice(0, 1);
}

/** Once around a group, since reading every row costs more than a call. The row that differs tells which call it was. */
function expectNoRowToChange() {
  let before;
  beforeAll(async () => {
    before = await rows.read();
  });
  afterAll(async () => expect(await rows.read()).toEqual(before));
}

beforeAll(async () => {
  [model, provider] = await Promise.all([startModel(), startIdentityProvider()]);
  server = await startServer({ env: { ...model.env, ...provider.env, A0P_RATE_LIMIT: "0" } });
  await stillHeartbeats(server);
  rows = await openRowReader(server.databaseUrl);
  first = await furnishFirstUser(server, model, provider);
  cases = casesFor(first, PASSWORD);
  second = await join(server, "second@example.com");
});
afterAll(async () => {
  await rows?.close();
  await Promise.all([server?.stop(), model?.stop(), provider?.stop()]);
});

describe("the list of ways in", () => {
  test("holds every page and route file", () => expect(filesNotBuilt()).toEqual([]));

  test("has a case, or a reason to be public, for each, in tests/access/cases", () => {
    expect([...caseNames, ...Object.keys(PUBLIC)].sort()).toEqual(entrances.map(({ name }) => name).sort());
  });

  test.each(guarded)("$name: its case fills every id that it declares", ({ name, parameters, spec }) => {
    const fieldsOf = (schema) =>
      Object.keys(
        (schema && z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }).properties) ?? {},
      );
    const ids = [...fieldsOf(spec?.body), ...fieldsOf(spec?.query)].filter((field) =>
      /^ids?$|Ids?$/.test(field),
    );
    const filled = callsTo(name).flatMap(({ params, query, input }) =>
      Object.keys({ ...params, ...query, ...input }),
    );
    expect(filled).toEqual(expect.arrayContaining([...parameters, ...ids]));
  });
});

describe("nobody", () => {
  const strangers = {
    "with nothing": {},
    "with an unknown token": { authorization: "Bearer a0p_unknown" },
    "with a made-up cookie": {
      get cookie() {
        return second.cookie().replace(/=[^;]+/g, "=made.up");
      },
    },
  };

  expectNoRowToChange();

  test.each(guarded)("$name: is asked to sign in", async (entrance) => {
    const [call] = callsTo(entrance.name);
    for (const [who, headers] of checksFor(entrance, guarded, Object.entries(strangers))) {
      const { outcome, text } = await entrance.call(visitor(server, headers), call);
      expect(outcome, who).toBe("unauthenticated");
      expect(text).not.toContain(MARK);
    }
  });

  test.each(guarded.filter(({ kind }) => kind === "page"))(
    "$name: does not rely on its layout",
    async (page) => {
      const { outcome } = await page.callWithoutLayouts(visitor(server), callsTo(page.name)[0]);
      expect(outcome).toBe("unauthenticated");
    },
  );

  test.each(entrances.filter(({ name }) => name in PUBLIC))(
    "$name: tells nothing private",
    async (entrance) => {
      const { response, text } = await entrance.call(visitor(server));
      expect(response.status).not.toBe(401);
      expect(text).not.toContain(MARK);
    },
  );
});

describe("a second user", () => {
  let before;
  const firstUsersRows = async () =>
    (await rows.read()).filter((row) =>
      [first.userId, first.conversation, MARK].some((sign) => row.includes(sign)),
    );

  test("aims at objects that exist, and that their own user sees", async () => {
    const owner = visitor(server, { authorization: `Bearer ${server.ownerToken}` });
    const lists = [
      "chat",
      "chat/[id]",
      "attachments/[id]",
      "approvals",
      "rules",
      "tokens",
      "invitations",
      "agent/slots",
      "audit",
    ];
    for (const name of [...lists.map((path) => `GET /api/${path}`), "page /c/[id]", "page /account"]) {
      const { outcome, text } = await named(name).call(owner, callsTo(name)[0]);
      expect({ name, outcome, shown: text.includes(MARK) }).toEqual({ name, outcome: "ok", shown: true });
    }
  });

  test.each(caseNames)("%s: neither sees nor changes what is the first user's", async (name) => {
    before ??= await firstUsersRows();
    for (const call of callsTo(name)) {
      const { outcome, text } = await named(name).call(second, call);
      expect(outcome, text.slice(0, 500)).toBe(call.outcome);
      if (outcome === "ok") named(name).spec?.reply?.parse(JSON.parse(text));
      const unsent = [first.userId, first.conversation, first.approval, first.rule, first.token].filter(
        (id) => !JSON.stringify(call).includes(id),
      );
      for (const secret of [MARK, ...unsent]) expect(text).not.toContain(secret);
    }
    // These checks cost more than a call. A read signs nobody out, and the next check sees what it has changed.
    if (/^(GET|page) /.test(name) && name !== caseNames.at(-1)) return;
    expect(await firstUsersRows()).toEqual(before);
    if (!(await second.user())) await second.signIn("second@example.com");
  });
});

describe("another site, through a signed-in browser", () => {
  const changing = guarded.filter(
    ({ kind, method }) => kind === "action" || (kind === "route" && method !== "GET"),
  );
  const origin = "http://elsewhere.test";
  let member;
  beforeAll(async () => {
    member = await join(server, "third@example.com");
  });
  expectNoRowToChange();

  test.each(changing)("$name: is refused", async (entrance) => {
    // Over plain HTTP on a LAN, a browser sends the origin alone.
    for (const headers of checksFor(entrance, changing, [
      { origin, "sec-fetch-site": "cross-site" },
      { origin, "sec-fetch-site": "same-site" },
      { origin },
    ])) {
      const { outcome, text } = await entrance.call(member, callsTo(entrance.name)[0], headers);
      if (entrance.kind === "route") expect(text).toContain("came from another site");
      else expect(outcome).toMatch(/^failed/);
    }
  });

  test.each(["Bearer a0p_unknown", "Bearer two words"])(
    "cannot skip the check with %j",
    async (authorization) => {
      const response = await member.fetch("/api/emergency-stop", {
        method: "POST",
        headers: { origin, authorization },
      });
      expect(response.status).toBe(401);
    },
  );
});

test("the rate limit holds for one user across routes and actions, and not for the others", async () => {
  await server.restart({ A0P_RATE_LIMIT: "5" });
  const member = await join(server, "hasty@example.com");
  const replies = await Promise.all(Array.from({ length: 8 }, () => member.fetch("/api/auth/user")));
  expect(replies.filter(({ ok }) => ok).length).toBeLessThanOrEqual(5);

  const refused = await member.fetch("/api/tokens");
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toSatisfy((wait) => wait >= 1 && wait <= 60);
  expect((await refused.json()).error.message).toContain("5 requests a minute");
  expect((await member.act("readStopAction")).error.code).toBe("rate_limited");
  expect((await server.api("/api/auth/user")).status).toBe(200);
});

import { afterEach, expect, onTestFinished, test } from "vitest";
import { checkCredentials } from "@/lib/auth/passwords";
import { prepareOwner } from "@/lib/auth/prepare-owner";
import { credentials } from "@/lib/auth/schemas";
import { signUp } from "@/lib/auth/sign-up";
import { startApp } from "./support/app";
import { verifyChain } from "./support/chat";
import { everyRow, query } from "./support/database";
import { startServer } from "./support/server";
import { linkIn, PASSWORD, visitor } from "./support/visitor";

let server;
afterEach(async () => {
  await server?.stop();
  server = undefined;
});

test("only a holder of the link becomes owner, once, however many race", async () => {
  server = await startServer({ owner: false });
  const earlier = server.setupUrl;
  await server.restart();
  const stranger = visitor(server);
  expect((await stranger.fetch("/sign-in")).headers.get("location")).toBe("/setup");
  expect(await (await stranger.fetch("/setup")).text()).toContain("Look in the terminal");
  for (const path of ["/setup?token=", "/setup?token=guess", `/invitation?token=${linkIn(earlier).token}`]) {
    expect((await stranger.signUp(server.url + path, "stranger@example.com")).error.code).toBe("not_found");
  }
  expect((await stranger.signUp(earlier, "a@example.com", "short")).error.message).toContain("at least 8");
  expect((await everyRow(server.databaseUrl)).join()).not.toContain(linkIn(earlier).token);

  const racers = Array.from({ length: 6 }, () => visitor(server));
  const results = await Promise.all(
    racers.map((racer, n) => racer.signUp(n % 2 ? earlier : server.setupUrl, `racer${n}@example.com`)),
  );
  expect(results.map(({ redirect, error }) => redirect ?? error.code).sort()).toEqual([
    "/",
    ...Array(5).fill("not_found"),
  ]);
  const signedIn = (await Promise.all(racers.map((racer) => racer.user()))).filter(Boolean);
  expect(signedIn).toEqual(await query(server.databaseUrl, "select id, email, role from users"));
  expect(signedIn).toMatchObject([{ role: "owner" }]);
  expect((await everyRow(server.databaseUrl)).join()).not.toContain(PASSWORD);

  await server.restart();
  expect(server.setupUrl).toBeUndefined();
  expect((await racers[results.findIndex(({ redirect }) => redirect)].user()).role).toBe("owner");
});

test("an owner made by a token gets a password by a link that expires", async () => {
  const app = await startApp();
  onTestFinished(app.stop);
  const { id } = await (await app.api("/api/auth/user")).json();
  const newLink = async () => linkIn(`http://127.0.0.1${await prepareOwner(app.runtime)}`);
  const setUp = (link, email) =>
    signUp(app.runtime, new Headers(), link, credentials.parse({ email, password: PASSWORD }));
  const expired = await newLink();
  await query(app.databaseUrl, "update setup_links set expires_at = now()");
  await expect(setUp(expired, "me@example.com")).rejects.toMatchObject({ code: "not_found" });

  const link = await newLink();
  await app.api("/api/admin/users", { json: { email: "taken@example.com" } });
  await expect(setUp(link, "taken@example.com")).rejects.toMatchObject({ code: "conflict" });
  await setUp(link, " Me@Example.com ");
  expect(
    await checkCredentials(app.runtime, new Headers(), { email: "me@example.com", password: PASSWORD }),
  ).toEqual({ id, email: "me@example.com", role: "owner" });
  await expect(setUp(link, "thief@example.com")).rejects.toMatchObject({ code: "not_found" });
  expect((await verifyChain(app)).valid).toBe(true);
});

test("instances that start together with A0P_OWNER_TOKEN make one owner", async () => {
  const app = await startApp({ A0P_OWNER_TOKEN: "" });
  onTestFinished(app.stop);
  const runtime = { ...app.runtime, config: { ...app.runtime.config, ownerToken: "shared-token" } };
  await Promise.all(Array.from({ length: 6 }, () => prepareOwner(runtime)));
  expect(await query(app.databaseUrl, "select role from users")).toEqual([{ role: "owner" }]);
  expect(await verifyChain(app, "shared-token")).toMatchObject({ valid: true, events: 2 });
});

test("a provider that is half set stops the start, by name", async () => {
  await expect(startServer({ env: { AUTH_GITHUB_ID: "id" } })).rejects.toThrow(
    "AUTH_GITHUB_SECRET must be too",
  );
});

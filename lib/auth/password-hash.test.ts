import { scryptSync } from "node:crypto";
import { expect, test } from "vitest";
import { hashPassword, passwordMatches } from "./password-hash";

test("a hash is salted, and matches only its own password", async () => {
  const [one, two] = await Promise.all([hashPassword("open sesame"), hashPassword("open sesame")]);
  expect(one).not.toBe(two);
  expect(await passwordMatches("open sesame", one)).toBe(true);
  expect(await passwordMatches("open sesame ", one)).toBe(false);
});

test("an accent matches however the keyboard composed it", async () => {
  expect(await passwordMatches("cafe\u0301 noir", await hashPassword("caf\u00e9 noir"))).toBe(true);
});

test("a hash made at another cost still matches", async () => {
  const key = scryptSync("older", "salt", 32, { N: 1024, r: 8, p: 1 }).toString("base64url");
  expect(await passwordMatches("older", `scrypt$1024$8$1$salt$${key}`)).toBe(true);
});

test.each([null, undefined, "", "scrypt$1024$8$1$salt$"])("nothing matches %j", async (stored) => {
  expect(await passwordMatches("", stored)).toBe(false);
});

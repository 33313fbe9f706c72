import fc from "fast-check";
import { expect, test } from "vitest";
import { guessSource } from "./limit-guesses";

const sourceOf = (address) => guessSource(new Headers({ "x-a0p-client-address": address }));
const half = fc
  .array(fc.nat(0xffff), { minLength: 4, maxLength: 4 })
  .map((groups) => groups.map((group) => group.toString(16)).join(":"));
const network = half.filter((text) => text !== "0:0:0:0");

test("IPv6 addresses count together exactly when they share a /64", () => {
  fc.assert(
    fc.property(network, network, half, half, (one, other, a, b) => {
      expect(sourceOf(`${one}:${a}`)).toBe(sourceOf(`${one}:${b}`));
      expect(sourceOf(`${one}:${a}`) === sourceOf(`${other}:${a}`)).toBe(one === other);
    }),
    { seed: 1 },
  );
});

test("an IPv4 address is its own source, also when mapped into IPv6", () => {
  fc.assert(
    fc.property(fc.ipV4(), (address) => {
      expect([sourceOf(address), sourceOf(`::ffff:${address}`)]).toEqual([address, address]);
    }),
    { seed: 1 },
  );
});

test("requests without an address share one limit", () => {
  expect(sourceOf("not an address")).toBe(guessSource(new Headers()));
});

test("on a serverless host, only the address that the host itself gives counts", () => {
  const headers = new Headers({ "x-a0p-client-address": "192.0.2.1", "x-real-ip": "192.0.2.2" });
  expect([guessSource(headers), guessSource(headers, { serverless: true })]).toEqual([
    "192.0.2.1",
    "192.0.2.2",
  ]);
});

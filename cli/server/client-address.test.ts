import fc from "fast-check";
import { expect, test } from "vitest";
import { clientAddress } from "./client-address";

test.each([
  ["::ffff:192.0.2.7", undefined, false, "192.0.2.7"],
  ["192.0.2.7", "198.51.100.1", true, "198.51.100.1"],
  ["::1", "198.51.100.1:5050", false, "198.51.100.1"],
  ["::ffff:127.0.0.1", "[2001:db8::1]:443", false, "2001:db8::1"],
  ["127.0.0.1", "unknown", false, "127.0.0.1"],
])("peer %s forwarding for %s (trusted: %s) is %s", (peer, forwardedFor, trustProxy, expected) => {
  expect(clientAddress(peer, forwardedFor, trustProxy)).toBe(expected);
});

test("nothing that a client writes changes its address, directly or through a proxy", () => {
  const written = fc.oneof(fc.string(), fc.ipV4(), fc.ipV6());
  fc.assert(
    fc.property(written, (claim) => {
      expect(clientAddress("192.0.2.7", claim, false)).toBe("192.0.2.7");
      expect(clientAddress("127.0.0.1", `${claim}, 192.0.2.7`, false)).toBe("192.0.2.7");
    }),
    { seed: 1 },
  );
});

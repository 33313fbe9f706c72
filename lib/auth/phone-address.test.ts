import { expect, test } from "vitest";
import { phoneAddress } from "./phone-address";

test.each([
  [undefined, "http://localhost:3000", "http://localhost:3000", "local"],
  [undefined, "https://127.0.0.2", "https://127.0.0.2", "local"],
  [undefined, "http://[::1]:3000", "http://[::1]:3000", "local"],
  [undefined, "http://a0p.localhost", "http://a0p.localhost", "local"],
  [undefined, "http://192.168.1.7:3000", "http://192.168.1.7:3000", "plain"],
  [undefined, "https://localhost.example.com", "https://localhost.example.com", "secure"],
  ["https://a0p.example.com/", "http://localhost:3000", "https://a0p.example.com", "secure"],
  ["https://a0p.example.com", "https://other.example.com", "https://a0p.example.com", "secure"],
  ["http://localhost:3000", "https://box.example.net", "https://box.example.net", "secure"],
])("with AUTH_URL %s, a browser at %s is shown %s as %s", (AUTH_URL, at, url, reach) => {
  const { host, protocol } = new URL(at);
  const headers = new Headers({ host, "x-forwarded-proto": protocol.slice(0, -1) });
  expect(phoneAddress({ AUTH_URL }, headers)).toEqual({ url, reach });
});

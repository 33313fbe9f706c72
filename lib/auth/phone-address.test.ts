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

const card = (address) => [{ address, family: "IPv4", internal: false }];
const CARDS = { docker0: card("172.17.0.1"), wlan0: card("192.168.1.7") };

test.each([
  ["0.0.0.0", "localhost:4000", CARDS, "http://192.168.1.7:4000", "plain"],
  ["::", "localhost:4000", CARDS, "http://192.168.1.7:4000", "plain"],
  ["10.0.0.5", "localhost:8080", CARDS, "http://10.0.0.5:4000", "plain"],
  ["0.0.0.0", "box.lan:4000", CARDS, "http://box.lan:4000", "plain"],
  ["0.0.0.0", "localhost:4000", {}, "http://localhost:4000", "local"],
  ["127.0.0.1", "localhost:4000", CARDS, "http://localhost:4000", "local"],
  ["::1", "localhost:4000", CARDS, "http://localhost:4000", "local"],
])("bound to %s and opened at %s, it offers what a phone can reach", (HOST, host, cards, url, reach) => {
  expect(phoneAddress({ HOST, PORT: "4000" }, new Headers({ host }), () => cards)).toMatchObject({
    url,
    reach,
  });
});

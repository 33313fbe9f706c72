import { renderUnicodeCompact } from "uqr";
import { expect, test } from "vitest";
import { banner } from "./banner";

const ipv4 = (address, internal = false) => [{ address, family: "IPv4", internal }];
const INTERFACES = {
  lo: ipv4("127.0.0.1", true),
  docker0: ipv4("172.17.0.1"),
  tailscale0: ipv4("100.64.0.9"),
  wlan0: ipv4("192.168.1.20"),
};

const show = (address, interfaces = INTERFACES) =>
  banner({
    bound: { address, port: 3000 },
    interfaces: () => interfaces,
    dataDir: "/data",
    firstLink: { purpose: "Set up:", path: "/setup?token=abc" },
    colour: false,
  });

test("on loopback it prints the whole link, and how to open it up", () => {
  expect(show("127.0.0.1")).toMatch(/http:\/\/127\.0\.0\.1:3000\/setup\?token=abc\n.*HOST=0\.0\.0\.0/s);
  expect(show("127.0.0.1")).not.toContain("192.168");
  expect(show("::1")).toContain("http://[::1]:3000");
});

test("open to the network, it draws the QR code of the link that a phone can reach", () => {
  const text = show("0.0.0.0");
  const code = renderUnicodeCompact("http://192.168.1.20:3000/setup?token=abc", { border: 2 });

  expect(text).toContain(code.replaceAll("\n", "\n  "));
  expect(text).toContain("http://100.64.0.9:3000");
  expect(text).not.toMatch(/172\.17|0\.0\.0\.0/);
});

test("with no network, it says so", () => {
  expect(show("0.0.0.0", { lo: INTERFACES.lo })).toContain("no network address");
});

import type { AddressInfo } from "node:net";
import { renderUnicodeCompact } from "uqr";
import { type Interfaces, isWildcard, listeningAddresses, urlOf } from "@/lib/runtime/network-addresses";
import { isLoopback } from "./client-address";

export function localUrl({ address, port }: AddressInfo): string {
  return urlOf(isWildcard(address) ? "127.0.0.1" : address, port);
}

interface BannerFacts {
  bound: AddressInfo;
  interfaces(): Interfaces;
  dataDir: string;
  /** A link that comes before ordinary use, such as the one that creates the owner. */
  firstLink: { purpose: string; path: string } | undefined;
  colour: boolean;
}

export function banner({ bound, interfaces, dataDir, firstLink, colour }: BannerFacts): string {
  const lines = [`a0p is running at ${localUrl(bound)}`, `Data folder: ${dataDir}`];
  if (firstLink) lines.push("", firstLink.purpose, `  ${localUrl(bound)}${firstLink.path}`);

  const addresses = listeningAddresses(bound.address, interfaces);
  const links = addresses.map((address) => urlOf(address, bound.port) + (firstLink?.path ?? ""));
  if (isLoopback(bound.address)) {
    lines.push("", "Only this machine can reach it. For your phone, start with HOST=0.0.0.0.");
  } else if (links[0]) {
    lines.push(
      "",
      "From a phone on your network:",
      ...links.map((link) => `  ${link}`),
      "",
      qrCode(links[0], colour),
    );
    lines.push("", "This is plain HTTP. For HTTPS, see docs/install.md.");
  } else {
    lines.push("", "It is open to the network, but this machine has no network address at the moment.");
  }
  return `\n${[...lines, "Ctrl-C stops it."].join("\n")}\n`;
}

function qrCode(text: string, colour: boolean): string {
  // The blocks are the code's light cells, so they must be white on black in a light terminal too.
  const paint = (row: string) => (colour ? `\x1b[97;40m${row}\x1b[0m` : row);
  return renderUnicodeCompact(text, { border: 2 })
    .split("\n")
    .map((row) => `  ${paint(row)}`)
    .join("\n");
}

import type { AddressInfo } from "node:net";
import type { networkInterfaces } from "node:os";
import { renderUnicodeCompact } from "uqr";
import { isLoopback } from "./client-address";

type Interfaces = ReturnType<typeof networkInterfaces>;

/** Bridges to containers and virtual machines, which no phone can reach. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|bridge)/;
const HOME_NETWORK = /^(192\.168|10|172\.(1[6-9]|2\d|3[01]))\./;

const isWildcard = (address: string) => address === "0.0.0.0" || address === "::";
const urlOf = (address: string, port: number) =>
  `http://${address.includes(":") ? `[${address}]` : address}:${port}`;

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

  const addresses = isWildcard(bound.address) ? networkAddresses(interfaces()) : [bound.address];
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

/** The likeliest first. */
function networkAddresses(interfaces: Interfaces): string[] {
  return Object.entries(interfaces)
    .filter(([name]) => !VIRTUAL_INTERFACE.test(name))
    .flatMap(([, entries = []]) => entries)
    .filter(
      ({ family, internal, address }) => family === "IPv4" && !internal && !address.startsWith("169.254."),
    )
    .map(({ address }) => address)
    .sort((a, b) => Number(HOME_NETWORK.test(b)) - Number(HOME_NETWORK.test(a)));
}

function qrCode(text: string, colour: boolean): string {
  // The blocks are the code's light cells, so they must be white on black in a light terminal too.
  const paint = (row: string) => (colour ? `\x1b[97;40m${row}\x1b[0m` : row);
  return renderUnicodeCompact(text, { border: 2 })
    .split("\n")
    .map((row) => `  ${paint(row)}`)
    .join("\n");
}

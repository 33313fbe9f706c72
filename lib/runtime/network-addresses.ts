import type { networkInterfaces } from "node:os";

export type Interfaces = ReturnType<typeof networkInterfaces>;

/** Bridges to containers and virtual machines, which no phone can reach. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|bridge)/;
const HOME_NETWORK = /^(192\.168|10|172\.(1[6-9]|2\d|3[01]))\./;

export const isWildcard = (address: string) => address === "0.0.0.0" || address === "::";
export const urlOf = (address: string, port: number) =>
  `http://${address.includes(":") ? `[${address}]` : address}:${port}`;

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

/** Where a server that is bound to `host` can be opened. */
export const listeningAddresses = (host: string, interfaces: () => Interfaces) =>
  isWildcard(host) ? networkAddresses(interfaces()) : [host];

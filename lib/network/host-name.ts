export interface HostName {
  /** As a URL spells it: lower case, punycode, dotted IPv4, IPv6 in brackets. */
  host: string;
  port?: number;
}

const WEB_PORTS = [443, 80];
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\p{L}\p{N}\p{M}._-]+)(?::(\d{1,5}))?$/iu;
const CANONICAL_HOST = /^(\[.+\]|\w[\w-]{0,62}(\.\w[\w-]{0,62})*)$/;

/** Reads `host` or `host:port`, so that every spelling of one host compares equal. */
export function parseHostName(text: string): HostName | undefined {
  const [, name, digits] = HOST_AND_PORT.exec(text.trim()) ?? [];
  if (!name || !URL.canParse(`http://${name}`)) return undefined;
  const host = new URL(`http://${name}`).hostname.replace(/\.$/, "");
  if (host.length > 253 || !CANONICAL_HOST.test(host)) return undefined;
  if (digits === undefined) return { host };
  const port = Number(digits);
  return port >= 1 && port <= 65_535 ? { host, port } : undefined;
}

export function formatHostName({ host, port }: HostName): string {
  return port === undefined ? host : `${host}:${port}`;
}

/** The shortest name that covers this port. */
export function nameCovering(host: string, port: number): string {
  return WEB_PORTS.includes(port) ? host : `${host}:${port}`;
}

/** A name without a port covers 443 and 80. It never covers a subdomain. */
export function covers(names: readonly string[], host: string, port: number): boolean {
  const wanted = parseHostName(host)?.host;
  return names.some((text) => {
    const name = parseHostName(text);
    return name && name.host === wanted && (name.port ? name.port === port : WEB_PORTS.includes(port));
  });
}

export function portOf(url: URL): number {
  return Number(url.port) || (url.protocol === "https:" ? 443 : 80);
}

const URL_FIELD = /url$|^endpoint$/i;
const HAS_HOST = /^\s*(?!data:)[a-z][\w+.-]*:|^\s*[/\\]{2}/i;

/**
 * Points every field that could name a host at the site, and keeps what was there as the path. A provider's slot gets
 * the site's address too, since it would otherwise go to the provider's own.
 */
export function pinAddresses(value, site, name = "") {
  if (Array.isArray(value)) return value.map((item) => pinAddresses(item, site, name));
  if (typeof value === "object" && value !== null) {
    const pinned = Object.entries(value).map(([key, inner]) => [key, pinAddresses(inner, site, key)]);
    if ("provider" in value && !value.baseUrl) pinned.push(["baseUrl", site.url]);
    if (typeof value.host === "string") pinned.push(["port", site.port]);
    return Object.fromEntries(pinned);
  }
  if (typeof value !== "string") return value;
  if (name === "host") return "127.0.0.1";
  if (name === "hosts") return site.host;
  const isAddress =
    URL_FIELD.test(name) || (["handler", "repository"].includes(name) && HAS_HOST.test(value));
  if (!isAddress || value.startsWith(`${site.url}/`) || value.startsWith("data:")) return value;
  return `${name === "endpoint" ? "https" : "http"}://${site.host}/${value}`;
}

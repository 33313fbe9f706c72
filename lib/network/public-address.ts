import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");
/** Azure's platform endpoint: public by its number, yet it answers only from inside a machine. */
const CLOUD_PLATFORM_ADDRESS = "168.63.129.16";

/** Whether an IP address is an ordinary one on the internet. Anything unreadable is not. */
export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.parse(text);
  if (address instanceof ipaddr.IPv4) {
    return address.range() === "unicast" && address.toString() !== CLOUD_PLATFORM_ADDRESS;
  }
  // An IPv6-only network reaches all of IPv4 through NAT64, so these go by the address they carry.
  const carriesIpv4 = address.isIPv4MappedAddress() || address.match(ipaddr.IPv6.parseCIDR("64:ff9b::/96"));
  if (carriesIpv4) return isPublicAddress(address.toByteArray().slice(12).join("."));
  return address.range() === "unicast" && address.match(GLOBAL_IPV6);
}

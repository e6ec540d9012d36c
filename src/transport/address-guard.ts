// Decides where a webhook may be sent, so that a tenant's URL cannot reach our private network (SSRF).
import ipaddr from "ipaddr.js";
import type { Settings } from "../values/settings.js";

export type DestinationPolicy = {
  allowsHttp(host: string): boolean;
  allowsAddress(address: string): boolean;
};

/** For a URL that the operator chose, such as the one for alerts. Never for a tenant's. */
export const anyDestination: DestinationPolicy = { allowsHttp: () => true, allowsAddress: () => true };

export const isLocalhost = (name: string) => /(^|\.)localhost\.?$/.test(name);

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

/** These look public, but inside a cloud they lead to its own services: Azure's host agent, and IBM Cloud's. */
const CLOUD_PLATFORMS = ["168.63.129.16/32", "161.26.0.0/16", "166.8.0.0/14"].map((cidr) =>
  ipaddr.IPv4.parseCIDR(cidr),
);

export function destinationPolicy(
  settings: Pick<Settings, "webhookAllowHttp" | "webhookAllowNetworks">,
): DestinationPolicy {
  const allowed = settings.webhookAllowNetworks.map((cidr) => ipaddr.parseCIDR(cidr));
  return {
    allowsHttp(host) {
      if (settings.webhookAllowHttp !== "loopback") return settings.webhookAllowHttp;
      return isLocalhost(host) || (ipaddr.isValid(host) && ipaddr.process(host).range() === "loopback");
    },
    allowsAddress(address) {
      if (!ipaddr.isValid(address)) return false;
      // ipaddr.js reads ::1.2.3.4 as ::ffff:1.2.3.4, which the kernel does not.
      if (/^::\d+\./.test(address)) return false;
      const ip = ipaddr.process(address);
      return isPublic(ip) || allowed.some(([net, bits]) => net.kind() === ip.kind() && ip.match(net, bits));
    },
  };
}

function isPublic(ip: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  if (ip instanceof ipaddr.IPv4) {
    return ip.range() === "unicast" && !CLOUD_PLATFORMS.some((range) => ip.match(range));
  }
  // An IPv6-only network reaches every IPv4 host through this prefix.
  if (ip.match(NAT64)) return isPublic(ipaddr.fromByteArray(ip.toByteArray().slice(12)));
  // ipaddr.js calls all unassigned space unicast, ::7f00:1 included.
  return ip.range() === "unicast" && ip.match(GLOBAL_UNICAST);
}

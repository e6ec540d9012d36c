import { isIP } from "node:net";

/**
 * The server name (SNI) to send in a TLS handshake, or "" for none. RFC 6066 allows neither an address nor a final
 * dot. Node would send the dot, at which Java's servers drop the connection.
 */
export const serverNameOf = (host: string) => (isIP(host) ? "" : host.replace(/\.$/, ""));

import { BlockList, isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";

const loopback = new BlockList();
loopback.addSubnet("127.0.0.0", 8);
loopback.addAddress("::1", "ipv6");

export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, "$1");
  const family = isIP(address);
  return family === 0 ? host === "localhost" : loopback.check(address, family === 4 ? "ipv4" : "ipv6");
}

/** Another site can point a name of its own at 127.0.0.1, and a browser would then take us for that site. */
export const loopbackNamesOnly: MiddlewareHandler = (c, next) => {
  if (isLoopback(new URL(c.req.url).hostname)) return next();
  throw new HTTPException(403, { message: "without DRAMATIS_TOKEN, only localhost and loopback addresses are served" });
};

/** A browser says where a request comes from, and other clients say nothing. */
export const ownPageOnly: MiddlewareHandler = (c, next) => {
  const site = c.req.header("sec-fetch-site");
  const origin = c.req.header("origin");
  const isOwnOrigin = origin === undefined || URL.parse(origin)?.host === new URL(c.req.url).host;
  if (site ? site === "same-origin" || site === "none" : isOwnOrigin) return next();
  throw new HTTPException(403, { message: "another site's page may not use this API" });
};

export const jsonOnly: MiddlewareHandler = (c, next) => {
  if (c.req.method !== "POST" || /^application\/json\b/i.test(c.req.header("content-type") ?? "")) return next();
  throw new HTTPException(415, { message: "send the body as application/json" });
};

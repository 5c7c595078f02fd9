import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { Observable } from "rxjs";
import { InputError } from "../../schemas/errors.js";

export interface Address {
  host: string;
  port: number;
  /** The flag that chooses the port, to name when it cannot be had. */
  flag: string;
}

type Application = Pick<Parameters<typeof createAdaptorServer>[0], "fetch">;

/** Requests under way get this long to end once the server stops. */
const DRAIN_MS = 2000;

/** Emits its URL once it is listening, and listens until it is unsubscribed. */
export const listen = ({ fetch }: Application, { host, port, flag }: Address): Observable<string> =>
  new Observable((subscriber) => {
    const server = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server;
    server.on("error", (cause) => {
      const remedy = `Check --host and ${flag}.`;
      subscriber.error(new InputError(`cannot listen on ${host} port ${port}: ${cause.message}. ${remedy}`, { cause }));
    });
    server.listen(port, host, () => {
      subscriber.next(`http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`);
    });
    return () => {
      server.close();
      setTimeout(() => server.closeAllConnections(), DRAIN_MS).unref();
    };
  });

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A stand-in for the three calls of Confluent's REST API that framing needs. It checks no compatibility. */
export async function startSchemaRegistry() {
  const registry = { url: "", schemas: [] as string[], subjects: new Set<string>(), isAway: false, authorization: "" };

  function answer(call: string, body: any): [status: number, body: object] {
    if (registry.isAway) return [503, { error_code: 50301, message: "Unavailable" }];
    const [, subject] = /^POST \/subjects\/(.+)\/versions/.exec(call) ?? [];
    if (subject) {
      registry.subjects.add(subject);
      if (!registry.schemas.includes(body.schema)) registry.schemas.push(body.schema);
      return [200, { id: registry.schemas.indexOf(body.schema) + 1 }];
    }
    if (call.startsWith("PUT /config/")) return [200, body];
    const schema = registry.schemas[Number(/^GET \/schemas\/ids\/(\d+)/.exec(call)?.[1]) - 1];
    return schema ? [200, { schema }] : [404, { error_code: 40403, message: "Schema not found" }];
  }

  const server = createServer(async (request, response) => {
    registry.authorization = request.headers.authorization ?? "";
    const [status, body] = answer(
      `${request.method} ${request.url}`,
      request.method === "GET" || (await json(request)),
    );
    response.writeHead(status, { "content-type": "application/vnd.schemaregistry.v1+json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  registry.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return registry;
}

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A stand-in for Confluent's REST API, as a login sees it that may register and read schemas and nothing else.
 * It checks no compatibility.
 */
export async function startSchemaRegistry() {
  const registry = {
    url: "",
    schemas: [] as Array<{ schema: string; references?: object[] }>,
    /** The id of each subject's only version. */
    subjects: new Map<string, number>(),
    refusedCalls: [] as string[],
    isAway: false,
    authorization: "",
  };

  function answer(call: string, body: any): [status: number, body: object] {
    if (registry.isAway) return [503, { error_code: 50301, message: "Unavailable" }];
    const [, method, subject] = /^(GET|POST) \/subjects\/(.+)\/versions/.exec(call) ?? [];
    if (method === "POST") {
      const id = registry.schemas.findIndex(({ schema }) => schema === body.schema) + 1 || registry.schemas.push(body);
      registry.subjects.set(subject!, id);
      return [200, { id }];
    }
    if (/^\w+ \/(config|mode)/.test(call)) {
      registry.refusedCalls.push(call);
      return [403, { error_code: 40301, message: "User is denied operation" }];
    }
    if (!subject && !call.startsWith("GET /schemas/ids/")) return [404, { error_code: 404, message: "Not Found" }];
    const stored = registry.schemas[(subject ? registry.subjects.get(subject)! : Number(/\d+/.exec(call))) - 1];
    return stored ? [200, stored] : [404, { error_code: 40403, message: "Schema not found" }];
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

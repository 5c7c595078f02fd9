import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { onTestFinished } from "vitest";
import { toyCheckpoint } from "./reference.js";

export const toyFiles = () =>
  Object.fromEntries(
    readdirSync(toyCheckpoint("bert")).map((name) => [name, readFileSync(join(toyCheckpoint("bert"), name))]),
  );

/** Serves the toy BERT under any name. While `breaks` is set, the download of its weights breaks off. */
export async function toyHub() {
  const server = createServer(({ url, method }, response) => {
    const bytes = toyFiles()[basename(url!)]!;
    response.writeHead(200, { "content-length": bytes.length });
    if (hub.breaks && method === "GET" && url!.endsWith(".safetensors"))
      response.write(bytes.subarray(0, 999), () => response.destroy());
    else response.end(bytes);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const hub = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, breaks: true, close };
  return hub;
}

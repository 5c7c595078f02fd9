import { freePort } from "../../test/cluster/brokers.js";
import { startCommand } from "../command.js";
import { until } from "../engine/watching.js";
import { secondsOf } from "../timing.js";

export interface Server {
  url: string;
  pid: number;
  running: Promise<unknown>;
  /** Does some work with the server, and counts the time that it takes under this name. */
  account(name: string, work: () => Promise<unknown>): Promise<void>;
}

export interface Account {
  name: string;
  seconds: number;
  /** The server's own, which other work on the machine changes little. */
  cpuSeconds: number;
}

/** Runs these roles and `serve` for as long as `use` lasts. */
export async function withServer(
  data: string,
  roles: string[],
  use: (server: Server) => Promise<void>,
): Promise<Account[]> {
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const flags = ["--roles", [...roles, "serve"].join(), "--port", port, "--data", data];
  const { pid, ended, mark, stop } = startCommand("run", ...flags);
  const isReady = async () => (await fetch(`${url}/readyz`).catch(() => null))?.ok ?? false;
  // Two signals that wait together become one, so each is followed by a request that is answered after it.
  const markNow = () => (mark(), fetch(`${url}/healthz`));
  const spans: Array<Omit<Account, "cpuSeconds">> = [];
  async function account(name: string, work: () => Promise<unknown>): Promise<void> {
    await markNow();
    spans.push({ name, seconds: await secondsOf(work) });
    await markNow();
  }
  try {
    await until(isReady, ended);
    await use({ url, pid, running: ended, account });
  } finally {
    stop();
    await ended;
  }
  const usage = await ended;
  return spans.map((span, n) => ({ ...span, cpuSeconds: usage[2 * n + 1]!.cpuSeconds - usage[2 * n]!.cpuSeconds }));
}

async function answerOf<Answer>(request: Promise<Response>): Promise<Answer> {
  const response = await request;
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

export const searchOf = (values: object): string => String(new URLSearchParams(values as Record<string, string>));

export const get = <Answer>(url: string, name: string, values: object = {}): Promise<Answer> =>
  answerOf(fetch(`${url}/api/${name}?${searchOf(values)}`));

export const post = (url: string, path: string, body: object): Promise<unknown> =>
  answerOf(
    fetch(`${url}/api/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    }),
  );

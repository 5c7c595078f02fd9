import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { packageFile } from "../../runtime/package-files.js";

/** Starts the built command. It is killed when the test ends, if it is still running. */
export function start(args: string[], env: Record<string, string> = {}) {
  const main = packageFile("dist/runtime/cli/main.js");
  const child = spawn(process.execPath, [main, ...args], { env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await ended;
  });
  return { child, output, ended };
}

/** Runs the command to its end, whatever its exit status. */
export const attempt = (...args: string[]) => start(args).ended;

/** Runs the command, which must succeed, and gives what it printed. */
export async function dramatis(...args: string[]): Promise<string> {
  const { status, stdout, stderr } = await attempt(...args);
  expect(status, `dramatis ${args.join(" ")}\n${stderr}`).toBe(0);
  return stdout;
}

export const jsonLines = (text: string): any[] =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packageFile } from "../../runtime/package-files.js";
import { toolCache } from "../support/installed.js";

const project = mkdtempSync(join(tmpdir(), "dramatis-installed-"));

async function run([program, ...args]: string[], env = {}): Promise<string> {
  const ran = promisify(execFile)(program, args, { cwd: project, env: { ...process.env, ...env } });
  return (await ran.catch(({ message, stdout }) => Promise.reject(new Error(message + stdout)))).stdout;
}

const [pipeline, client, functions] = readFileSync(packageFile("docs/library.md"), "utf8").match(
  /(?<=```ts\n)[^]*?(?=```)/g,
)!;

const subscriber = `
  import { type Assignment, subscribe } from "dramatis";

  const subscriber = await subscribe({ data: process.argv[2] });
  for await (const change of subscriber.assignments({ series: "Slackwater" })) {
    if (change.type !== "set") break;
    const assignment: Assignment = change.value;
    // @ts-expect-error The types are real ones, which know that this is no text.
    assignment.persona satisfies string;
    console.log(assignment.document);
  }
  await subscriber.close();`;

beforeAll(async () => {
  const tarball = await run(["npm", "pack", "--ignore-scripts", "--silent", packageFile("")]);
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const flags = ["--no-audit", "--no-fund", "--prefer-offline"];
  await run(["npm", "install", ...flags, `./${tarball.trim()}`, "rxjs@7", "@types/node@20"]);

  const programs = Object.entries({
    "pipeline.ts": pipeline,
    "client.ts": client,
    "functions.ts": functions,
    "subscriber.ts": subscriber,
  });
  for (const [file, source] of programs) writeFileSync(join(project, file), source);
  const options = ["--strict", "--module", "nodenext", "--target", "es2022", "--types", "node"];
  await run([packageFile("node_modules/.bin/tsc"), ...options, ...programs.map(([file]) => file)]);
});

afterAll(() => rmSync(project, { recursive: true, force: true }));

describe.each([20, 24])("installed from its tarball, on Node %i", (version) => {
  const onNode = (...command: string[]) =>
    run(command, { PATH: join(toolCache, `node-${version}/bin`) + delimiter + process.env.PATH });

  beforeAll(async () => expect(await onNode("node", "--version")).toMatch(`v${version}.`));

  test("the demo runs, and a typed subscriber and the client of docs/library.md read what it made", async () => {
    const data = `data-${version}`;
    const printed = await onNode("node_modules/.bin/dramatis", "demo", "--until-idle", "--data", data);
    expect(printed).toMatch(/ [1-9]\d* relation vectors and 0 dead letters/);
    expect(await onNode("node", "subscriber.js", data)).toContain("Slackwater/s01e01");
    rmSync(join(project, "dramatis-data"), { force: true });
    symlinkSync(data, join(project, "dramatis-data"));
    expect(await onNode("node", "client.js")).toMatch(/^[A-Z][^]*name: 'Slackwater'/);
  });

  test("the programs of docs/library.md run", async () => {
    expect(await onNode("node", "pipeline.js")).toMatch(/^Nora Quill [A-Z][a-z]+ \{/m);
    expect(await onNode("node", "functions.js")).toMatch(/^Mara\/nsubj rescue\/root Ivo\/obj .*\n2 bigrams\n$/);
  });
});

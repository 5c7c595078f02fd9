import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ArchiveClient } from "../../../runtime/index.js";
import { packageFile } from "../../../runtime/package-files.js";
import { MARKED } from "../../../schemas/trait-poles.js";
import { attempt, jsonLines, start } from "../../support/cli.js";
import { eventually, newArchive } from "../archive.js";

/** Each is asked of `find`, and has a hit whom a reader of the samples would name. */
const QUESTIONS: Array<[conditions: string, name: string, quoted: string]> = [
  ["is=mentor&does=die", "Aldric", "her mentor"],
  ["gender=F&does=seduce&does=betray&genre=film noir&years=1940-1949", "Vivian Marsh", "Vivian seduces him"],
  ["kind=sibling&kind=enemy", "Corvin", "her brother Corvin"],
];

const flagsOf = (conditions: string) =>
  [...new URLSearchParams(conditions)].flatMap(([name, value]) => [`--${name}`, value]);

test("the editors' questions get one answer by command, by HTTP and in the library, with an engine and without", async () => {
  const archive = newArchive();
  await archive.command("ingest", packageFile("samples/series"), packageFile("samples/summaries.jsonl"));
  await archive.runUntilIdle();
  const asked = async (...args: string[]) => jsonLines(await archive.command(...args, "--json"));
  // A restored backup has no tables, and commands that start together must take turns at them.
  rmSync(join(archive.data, "analytics"), { recursive: true });
  const alone = await Promise.all(QUESTIONS.map(([conditions]) => asked("find", ...flagsOf(conditions))));

  const engine = archive.startEngine("--roles", "sink,serve");
  engine.child.stdin.write("This is not for the engine.\n");
  await eventually(() => engine.output.stderr).toContain("serving");
  const url = /"url":"([^"]+)"/.exec(engine.output.stderr)![1];
  const get = async (address: string) => (await fetch(`${url}/api/${address}`)).json();

  for (const [index, [conditions, name, quoted]] of QUESTIONS.entries()) {
    const { items } = await get(`find?${conditions}`);
    expect(alone[index], conditions).toEqual(items);
    expect(JSON.stringify(items.find((hit: any) => hit.name === name)?.evidence), conditions).toContain(quoted);
  }
  expect(await asked("find", ...flagsOf(QUESTIONS[0]![0]))).toEqual(alone[0]);
  const client = new ArchiveClient({ data: archive.data });
  expect((await client.find({ is: "mentor", does: "die" })).items).toEqual(alone[0]);

  const playfulVillains = (await archive.exported("characters"))
    .filter(({ traits }) => traits.playful >= MARKED && traits.villainous >= MARKED)
    .map(({ character }) => character);
  const found = await asked("find", "--trait", "playful", "--trait", "villainous");
  expect(playfulVillains).not.toEqual([]);
  expect(found.map(({ character }) => character).sort()).toEqual(playfulVillains.sort());
  expect((await get("find?trait=playful&trait=villainous")).items).toEqual(found);

  const pairs = await asked("like", "Wren", "Aldric");
  expect(pairs.slice(0, 3).map(({ objectName }) => objectName)).toContain("Gus Malone");
  const pair = "series=summary:the-ninth-bell&subject=Wren&object=Aldric";
  expect((await get(`similar-pairs?${pair}&elsewhere=true&limit=20`)).items).toEqual(pairs);

  const matches = await asked("search", "Captain", "Calloway");
  expect(matches).toMatchObject([{ name: "Ines Calloway" }]);
  expect((await get("search?text=Captain Calloway")).items).toEqual(matches);

  const record = await archive.command("show", "the tenth bell");
  expect(record).toMatch(/Wren\n.*\n( {2}.*\n)* {2}sister of Corvin/);
  expect(await (await fetch(`${url}/api/catalogue?of=the-tenth-bell&format=text`)).text()).toBe(record);
  expect(JSON.parse(await archive.command("show", "Slackwater", "--jsonld"))).toEqual(
    await get("catalogue?of=Slackwater&format=jsonld"),
  );
  expect(await attempt("show", "Slakwater", "--data", archive.data)).toMatchObject({
    status: 1,
    stderr: 'dramatis: no series or work is called "Slakwater". The nearest: "Slackwater".\n',
  });

  engine.child.kill();
  await engine.ended;
  const follower = start(["news", "Slackwater", "--follow", "--data", archive.data]);
  await eventually(() => follower.output.stderr).toContain("Waiting");
  const text =
    "INES: Who are you?\nMARGIT SOLBERG: Your new pilot.\nINES: Then take the wheel.\nMARGIT SOLBERG: Gladly.";
  await archive.ingest("script", [{ id: "new", series: "Slackwater", season: 2, episode: 7, text }]);
  await archive.runUntilIdle();
  await eventually(() => follower.output.stdout).toMatch(/^Slackwater: Margit Solberg.* is new\.$/m);
  expect(await archive.command("news", "--limit", "1")).toMatch(/^Slackwater, S2E7\n {2}Margit Solberg.* is new\./);
});

test("a program that fills the tables through the library keeps its standard input", async () => {
  const archive = newArchive();
  await archive.command("ingest", packageFile("samples/summaries.jsonl"));
  await archive.runUntilIdle();
  rmSync(join(archive.data, "analytics"), { recursive: true });
  const program = `import { readFileSync } from "node:fs";
    import { ArchiveClient } from "dramatis";
    const { items } = await new ArchiveClient({ data: process.argv[1] }).find({ is: "mentor", does: "die" });
    console.log(items[0].name, readFileSync(0, "utf8"));`;
  const options = { input: "unread", encoding: "utf8", cwd: packageFile(".") } as const;
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", program, archive.data], options)).toBe(
    "Aldric unread\n",
  );
});

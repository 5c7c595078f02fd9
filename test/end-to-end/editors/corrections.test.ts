import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { subscribe } from "../../../runtime/library/subscriber.js";
import { jsonLines } from "../../support/cli.js";
import { documentFile, episode, eventually, newArchive, summaries } from "../archive.js";

type Archive = ReturnType<typeof newArchive>;

const scope = "Slackwater";
const FILMS = ["the-ninth-bell", "the-tenth-bell"];
const cast = ["Ines Calloway", "Dov Marchetti", "Pip Okonjo", "Lucian Thorne", "Hattie Lund", "Augusta Greer"];

const scripts = (ending = "") =>
  [1, 2, 3, 4, 5, 6].map((number) => ({
    id: `e${number}`,
    series: scope,
    season: 1,
    episode: number,
    cast: cast.map((name) => ({ name })),
    text: `${episode(number)}\nBOSUN: All fast aft, Skipper.\nRADIO: Gale warning for the whole coast.\n${ending}`,
  }));

const films = (ending = "") =>
  summaries.filter(({ id }) => FILMS.includes(id)).map((film) => ({ ...film, text: film.text + ending }));

/** What the outputs say of each thing that the test corrects, by the type of its correction. */
async function answersOf(archive: Archive, renamed: number) {
  const [characters, assignments, profiles, relations] = await Promise.all(
    ["characters", "assignments", "profiles", "relations"].map(archive.exported),
  );
  const current = (name: string) => characters.filter((each) => each.character === name && each.mergedInto === null);
  const isNamed = (name: string) => ({
    characters: current(name).length,
    appearances: assignments.filter((each) => each.seriesCharacter === name).length,
  });
  const [dov] = current("Dov Marchetti");
  const kindOf = (subject: string, object: string) => {
    const pair = relations.find((each) => each.subject === subject && each.object === object && each.document === null);
    return [pair.kinds[0].kind, pair.kinds[0].probability === 1, pair.corrections.includes("relationship")];
  };
  const { name, corrections } = profiles.find(({ persona }) => persona === renamed);
  return {
    "persona-name": { name, corrections },
    persona: { persona: dov.persona, isMarked: dov.corrections.includes("persona") },
    relationship: [kindOf("Ines Calloway", "Lucian Thorne"), kindOf("Lucian Thorne", "Ines Calloway")],
    merge: { ...isNamed("BOSUN"), isMarked: current("Pip Okonjo")[0].corrections.includes("merge") },
    split: isNamed("Hattie Junior"),
    hide: { ...isNamed("RADIO"), pairs: relations.some(({ subject }) => subject === "RADIO") },
    series: current("Wren").map((wren) => [wren.scope, wren.appearances]),
  };
}

// It starts the engine seven times.
test("each correction is applied at once, outlasts all that the engine does, and can be undone", async () => {
  const archive = newArchive();
  await archive.ingest("script", scripts());
  await archive.ingest("summary", films());
  await archive.runUntilIdle();
  const characters = await archive.exported("characters");
  const dov = characters.find(({ character }) => character === "Dov Marchetti");
  const isUnlikely = ({ persona }: any) => !dov.mixture.some((share: any) => share.persona === persona);
  const { persona } = (await archive.exported("profiles")).find(isUnlikely);
  const modelsOwn = await answersOf(archive, persona);

  const corrections = documentFile([
    { type: "persona-name", persona, name: "Old Salt" },
    { type: "persona", scope, character: "Dov Marchetti", persona },
    { type: "relationship", scope, subject: "Ines Calloway", object: "Lucian Thorne", kinds: ["parent"] },
    { type: "merge", scope, character: "BOSUN", into: "Pip Okonjo" },
    { type: "split", scope, character: "Hattie Lund", documents: ["e6"], name: "Hattie Junior" },
    { type: "hide", scope, character: "RADIO" },
    { type: "series", series: "Bells", documents: FILMS },
  ]);
  const corrected = {
    "persona-name": { name: "Old Salt", corrections: ["persona-name"] },
    persona: { persona, isMarked: true },
    relationship: ["parent", "child"].map((kind) => [kind, true, true]),
    merge: { characters: 0, appearances: 0, isMarked: true },
    split: { characters: 1, appearances: 1 },
    hide: { characters: 0, appearances: 0, pairs: false },
    series: [["Bells", 2]],
  };
  for (const [type, answer] of Object.entries(corrected)) expect(modelsOwn[type], `before ${type}`).not.toEqual(answer);

  const rounds = async () =>
    (await archive.command("tail", "metrics", "--no-follow")).split('"trainingSeconds"').length;
  const before = { rounds: await rounds(), personas: (await archive.status()).modelVersions.personas };
  const engine = archive.startEngine();
  await eventually(() => engine.output.stderr).toContain("serving");
  const subscriber = await subscribe({ data: archive.data });
  onTestFinished(() => subscriber.close());
  await archive.command("correct", corrections);
  for await (const change of subscriber.characters({ persona: "Old Salt" })) {
    if (change.type === "set" && change.value.character === "Dov Marchetti") break;
  }
  await eventually(() => answersOf(archive, persona)).toEqual(corrected);
  await eventually(() => archive.command("show", scope)).toMatch(/Dov Marchetti.*\n {2}Old Salt \(by an editor\)/);
  const [{ id: dismissed }] = jsonLines(await archive.command("review", "--json"));
  await archive.command("review", "--dismiss", dismissed);

  engine.child.kill("SIGKILL");
  await engine.ended;
  await archive.runUntilIdle();
  expect(await answersOf(archive, persona), "after a restart").toEqual(corrected);

  await archive.ingest(
    "summary",
    summaries.filter(({ id }) => !FILMS.includes(id)),
  );
  await archive.runUntilIdle();
  expect(await rounds()).toBeGreaterThan(before.rounds);
  expect((await archive.status()).modelVersions.personas).toBeGreaterThan(before.personas);
  expect(await answersOf(archive, persona), "after training").toEqual(corrected);

  await archive.ingest("script", scripts("DOV: And that is that."));
  await archive.ingest("summary", films(" Wren sleeps."));
  await archive.runUntilIdle();
  expect(await answersOf(archive, persona), "after a revision").toEqual(corrected);

  const restored = newArchive();
  for (const part of ["format", "log"])
    cpSync(join(archive.data, part), join(restored.data, part), { recursive: true });
  await restored.runUntilIdle();
  expect(await answersOf(restored, persona), "after a restore").toEqual(corrected);
  expect(jsonLines(await restored.command("corrections", "--json"))).toHaveLength(7);
  expect(await restored.command("review", "--dismissed")).toContain(dismissed);

  await archive.command("correct", "--undo", corrections);
  await archive.runUntilIdle();
  const undone = await answersOf(archive, persona);
  // The models have learned from more documents meanwhile, so an unsure guess may have moved.
  expect(undone, "after undoing").toEqual({
    ...modelsOwn,
    persona: { persona: expect.toSatisfy((own) => own !== persona), isMarked: false },
    relationship: ["parent", "child"].map((kind) => [expect.not.stringMatching(kind), false, false]),
  });
  expect(await archive.command("corrections")).toBe("");
}, 240_000);

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CharacterResolver, namesOf } from "../../../operators/characters/series/resolve-characters.js";
import { extractDocument } from "../../../operators/extract-document.js";
import { packageFile } from "../../../runtime/package-files.js";
import { loadParser } from "../../../runtime/parser-weights.js";
import { toCast, toDocument } from "../../../schemas/document.js";

const parser = loadParser();
const read = (path: string) => readFileSync(packageFile(`samples/${path}`), "utf8");

test("each episode of the sample series has each member of its cast once, and no one else", async () => {
  const cast = toCast(JSON.parse(read("series/Slackwater/cast.json")));
  const files = readdirSync(packageFile("samples/series/Slackwater")).filter((file) => file.endsWith(".txt"));
  const episodes = files.map((id) => toDocument({ id, text: read(`series/Slackwater/${id}`) }));
  const extractions = await Promise.all(episodes.map((episode) => extractDocument(episode, "script", parser)));
  const found = new CharacterResolver().resolve(extractions.map(namesOf), cast, []);
  const members = cast.members.map(({ name }) => name).sort();
  expect(found.map((episode) => [...episode.values()].map(({ name }) => name).sort())).toEqual(
    files.map(() => members),
  );
});

test("each sample summary gives tuples to all of its cast", async () => {
  for (const line of read("summaries.jsonl").trimEnd().split("\n")) {
    const document = toDocument(JSON.parse(line));
    const { characters } = await extractDocument(document, "summary", parser);
    const listed = characters.filter(({ inCast, tuples }) => inCast && tuples.length > 0);
    expect(listed.map(({ name }) => name).sort()).toEqual(document.cast.map(({ name }) => name).sort());
  }
});

import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { ROLES } from "../../../operators/personas/sampler/model.js";
import { readGold, scorePersonas } from "../../../runtime/personas/gold.js";
import { readTuples } from "../../../runtime/personas/tuples-file.js";
import { plantedFilms } from "../../operators/personas/planted.js";
import { dramatis, jsonLines } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";

const SMALL = ["--personas", "4", "--topics", "12", "--rounds", "40", "--sweeps", "5"];

const films = plantedFilms(80);
const parts = films.flatMap(({ document, characters }) => characters.map(({ name }) => ({ document, name })));

const readyTuples = films.map(({ document, characters }) => ({
  id: document,
  characters: characters.map(({ name, tuples }) => ({
    name,
    ...Object.fromEntries(
      ROLES.map((role) => [role, tuples.filter((each) => each.role === role).map(({ word }) => word)]),
    ),
  })),
}));

/** Each planted kind is a trope. */
const corpus = () =>
  temporaryFolder({
    "character.metadata.tsv": parts
      .map(({ document, name }, id) => `${document}\t\t\t${name}${"\t".repeat(7)}/m/${id}`)
      .join("\n"),
    "tvtropes.clusters.txt": parts.map(({ name }, id) => `${name.split(" ")[0]}\t{"id": "/m/${id}"}`).join("\n"),
    "tuples.jsonl.gz": gzipSync(readyTuples.map((film) => JSON.stringify(film)).join("\n")),
  });

describe("fit and evaluate personas", () => {
  it("find planted tropes in ready tuples, and seeds in parallel give what the best one gives alone", async () => {
    const folder = corpus();
    const tuples = join(folder, "tuples.jsonl.gz");
    const [ofBoth, first, second, evaluation] = await Promise.all([
      dramatis("fit", tuples, ...SMALL, "--seeds", "2"),
      dramatis("fit", tuples, ...SMALL),
      dramatis("fit", tuples, ...SMALL, "--seed", "2"),
      dramatis("evaluate", "personas", folder, "--tuples", tuples, ...SMALL, "--json"),
    ]);
    expect([first, second]).toContain(ofBoth);
    const { names, tropes } = JSON.parse(evaluation);
    expect(names).toMatchObject({ characters: 240, clusters: 12 });
    expect(tropes).toMatchObject({ characters: 240, clusters: 4, pValue: 0.001 });
    expect(tropes.ami).toBeGreaterThan(0.9);
    expect(tropes.ami).toBeCloseTo(scorePersonas(await readGold(folder), jsonLines(first)).tropes.ami, 3);
  });

  it("expose personas that only tell films apart", async () => {
    const byFilm = parts.map(({ document, name }, id) => ({
      document,
      character: name,
      persona: Math.floor(id / 3) % 4,
    }));
    const { tropes, castMates } = scorePersonas(await readGold(corpus()), byFilm);
    expect(castMates).toBe(1);
    expect(Math.abs(tropes.ami)).toBeLessThan(0.05);
  });

  it.each([
    ["", /tuples.jsonl holds no document/],
    ['{"id": 1, "characters": []}\n{"id": 2', /tuples.jsonl, line 2: /],
    ['{"id": 1, "characters": [{"name": "Ana", "agent": "run"}]}', /line 1: characters.0.agent: /],
  ])("name the place of a fault in %j", async (text, message) => {
    await expect(readTuples(join(temporaryFolder({ "tuples.jsonl": text }), "tuples.jsonl"))).rejects.toThrow(message);
  });

  it("name the file that a corpus folder lacks", async () => {
    await expect(readGold(temporaryFolder())).rejects.toThrow(/has no character.metadata.tsv/);
  });
});

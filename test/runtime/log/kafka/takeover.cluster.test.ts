import { lastValueFrom } from "rxjs";
import { expect, test } from "vitest";
import { currentValues } from "../../../../pipelines/snapshot.js";
import { personasRole } from "../../../../runtime/roles/personas.js";
import { topics } from "../../../../schemas/topics.js";
import { connect, newSettings } from "../../../cluster/logs.js";
import { plantedFilms } from "../../../operators/personas/planted.js";
import { untilIdle } from "../../../support/logs.js";

test("a persona writer that takes over from the log alone keeps every persona id", async () => {
  const settings = newSettings();
  const log = await connect(settings);
  const films = plantedFilms(60).map((film) => topics.extractions.message(film));
  // Writers with different seeds would number their personas differently, had they learned them afresh.
  async function personasAfterWriter(seed: number) {
    await log.append(films);
    await lastValueFrom(personasRole(untilIdle(await connect(settings), { personas: 4, topics: 12, seed })));
    return (await currentValues(log, topics.assignments)).map(({ persona }) => persona);
  }

  const first = await personasAfterWriter(1);
  expect(new Set(first).size).toBeGreaterThan(1);
  expect(await personasAfterWriter(2)).toEqual(first);
});

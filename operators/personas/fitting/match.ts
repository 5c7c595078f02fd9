import { type PersonaModel, type Shape, strides, type Tables } from "../sampler/model.js";

/** The old id of each new persona, given the [new, old] personas of some appearances. Larger overlaps choose first. */
export function matchPersonas(personas: number, pairs: Iterable<readonly [number, number]>): number[] {
  const overlaps = new Int32Array(personas * personas);
  for (const [now, before] of pairs) if (now >= 0 && before >= 0) overlaps[now * personas + before]!++;
  const ids = Array.from({ length: personas }, () => -1);
  const taken = new Set<number>();
  for (const cell of [...overlaps.keys()].sort((one, other) => overlaps[other]! - overlaps[one]!)) {
    const [now, before] = [Math.floor(cell / personas), cell % personas];
    if (ids[now]! >= 0 || taken.has(before)) continue;
    ids[now] = before;
    taken.add(before);
  }
  return ids;
}

export function renumber(shape: Shape, tables: Tables, ids: readonly number[]): Tables {
  const stride = strides(shape);
  const personas = tables.personas.slice();
  const features = tables.features.slice();
  ids.forEach((id, persona) => {
    for (let role = 0; role < personas.length; role += stride.role) {
      const row = role + persona * stride.topicLanes;
      personas.set(tables.personas.subarray(row, row + stride.topicLanes), role + id * stride.topicLanes);
    }
    for (let row = 0; row < features.length; row += stride.feature) {
      for (const weights of [row, row + stride.personaLanes])
        features[weights + id] = tables.features[weights + persona]!;
    }
  });
  return { words: tables.words, personas, features };
}

/** The same starter under other ids. */
export function renumberStarter(starter: PersonaModel, ids: readonly number[]): PersonaModel {
  const { shape, usage, personaNames = [] } = starter;
  const formerId = (id: number) => ids.indexOf(id);
  const counts = usage.counts.map((_, cell) => {
    const id = cell % shape.personas;
    return usage.counts[cell - id + formerId(id)]!;
  });
  return {
    ...starter,
    tables: renumber(shape, starter.tables, ids),
    usage: { ...usage, counts },
    personaNames: ids.map((_, id) => personaNames[formerId(id)] ?? null),
  };
}

import type { Profile } from "../../../schemas/records.js";
import { dot } from "../../numbers.js";
import type { NamedPersona } from "../encoder/weights.js";
import { type PersonaModel, total } from "../sampler/model.js";

/** The cosine of a persona's words with those that it began with, below which it no longer means what its name says. */
const LEAST_LIKENESS = 0.5;

export type Naming = Pick<Profile, "name" | "description">;

/** For each persona, how its use of these names departs from the average persona's. */
function departures({ usage, shape: { personas } }: PersonaModel, names: string[]): Float32Array[] {
  const rows = new Map(usage.names.map((name, row) => [name, row]));
  const counts = Array.from({ length: personas }, (_, persona) =>
    Float32Array.from(names, (name) => (rows.has(name) ? usage.counts[rows.get(name)! * personas + persona]! : 0)),
  );
  const everyone = counts.reduce((sum, own) => sum.map((count, row) => count + own[row]!));
  const rootsOf = (row: Float32Array, size = total(row) || 1) => row.map((count) => Math.sqrt(count / size));
  const usual = rootsOf(everyone);
  return counts.map((own) => rootsOf(own).map((root, row) => root - usual[row]!));
}

/** A starter's persona keeps its name for as long as the archive has not taught it quite other words. */
export function namePersonas(model: PersonaModel, starter: PersonaModel | undefined, named: NamedPersona[]): Naming[] {
  const unnamed = { name: null, description: null };
  if (!starter?.personaNames) return Array.from({ length: model.shape.personas }, () => unnamed);
  const terms = [...new Set([...starter.usage.names, ...model.usage.names])].filter((name) =>
    /^(agent|patient|attribute):/.test(name),
  );
  const [now, first] = [departures(model, terms), departures(starter, terms)];
  return starter.personaNames.map((name, persona) => {
    const [one, other] = [now[persona]!, first[persona]!];
    const likeness = dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));
    const description = named.find((each) => each.name === name)?.description;
    return description && likeness >= LEAST_LIKENESS ? { name, description } : unnamed;
  });
}

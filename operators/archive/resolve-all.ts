import type { Cast, Extraction } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { Archive } from "./archive.js";
import type { ResolvedScope } from "./resolved-scope.js";

/** Who is who in a corpus at rest, exactly as the stream would have it. */
export function resolveAll(extractions: Iterable<Extraction>, casts: Iterable<Cast> = []): ResolvedScope[] {
  const archive = new Archive();
  for (const cast of casts) archive.apply(topics.casts.message(cast));
  for (const extraction of extractions) archive.apply(topics.extractions.message(extraction));
  return Array.from(archive.scopes(), (scope) => archive.resolve(scope));
}

import { HTTPException } from "hono/http-exception";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { apiLimits, type Score } from "../../schemas/api.js";
import { toDocument } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import type { Assignment, Document, Extraction, Kind } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { ExtractorPool } from "../extract/pool.js";
import { checkDocument } from "../ingest/readers/check.js";
import { PersonaScorer } from "../personas/scorer.js";
import type { Settings } from "../settings/schema.js";

async function kindOf(document: Document): Promise<Kind> {
  const found = await checkDocument("text", document, { defaultId: false });
  if (found.type === "refused") throw new InputError(found.cause);
  return found.kind;
}

function scoredCharacter(assignment: Assignment, { characters, turns }: Extraction): Score["characters"][number] {
  const { character, otherNames, displayName, present, persona, probability, traits } = assignment;
  const names = new Set([character, ...otherNames]);
  const tuples = characters.filter(({ name }) => names.has(name)).flatMap((each) => each.tuples);
  return {
    character,
    displayName: displayName ?? character,
    present,
    turns: turns.filter(({ speaker }) => names.has(speaker)).length,
    persona,
    probability,
    traits,
    tuples: tuples.map(({ role, word }) => ({ role, word })),
  };
}

/** Scores text against the latest persona model in the log. */
export class TextScorer {
  private readonly pool: ExtractorPool;
  private loaded?: { ends: string; scorer: PersonaScorer };
  private waiting = 0;

  constructor(
    private readonly log: Log,
    { documentSeconds }: Settings,
  ) {
    this.pool = new ExtractorPool({ workers: 1, documentSeconds });
  }

  async score(text: string, givenKind?: Kind): Promise<Score> {
    if (this.waiting >= apiLimits.waitingScores)
      throw new HTTPException(429, { message: "too many texts are waiting" });
    this.waiting++;
    try {
      const scorer = await this.latest();
      const document = toDocument({ id: "text", text });
      const kind = givenKind ?? (await kindOf(document));
      const extraction = await this.pool.extractOne(document, kind);
      const characters = scorer.score(extraction).map((assignment) => scoredCharacter(assignment, extraction));
      return { modelVersion: scorer.version, kind, characters };
    } finally {
      this.waiting--;
    }
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async latest(): Promise<PersonaScorer> {
    const ends = JSON.stringify(await this.log.ends(["models"]));
    try {
      if (this.loaded?.ends !== ends) {
        this.loaded = { ends, scorer: new PersonaScorer(await currentValues(this.log, topics.models)) };
      }
      return this.loaded.scorer;
    } catch (error) {
      throw error instanceof InputError ? new HTTPException(503, { message: error.message }) : error;
    }
  }
}

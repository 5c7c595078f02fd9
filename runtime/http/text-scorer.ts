import { HTTPException } from "hono/http-exception";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { apiLimits, type Score } from "../../schemas/api.js";
import { toDocument } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import type { Kind } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { ExtractorPool } from "../extract/pool.js";
import { PersonaScorer } from "../personas/scorer.js";
import type { Settings } from "../settings/schema.js";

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

  async score(text: string, kind: Kind): Promise<Score> {
    if (this.waiting >= apiLimits.waitingScores)
      throw new HTTPException(429, { message: "too many texts are waiting" });
    this.waiting++;
    try {
      const scorer = await this.latest();
      const extraction = await this.pool.extractOne(toDocument({ id: "text", text }), kind);
      const characters = scorer.score(extraction).map(({ character, persona, probability }) => {
        const tuples = extraction.characters.find(({ name }) => name === character)?.tuples ?? [];
        return { character, persona, probability, tuples: tuples.map(({ role, word }) => ({ role, word })) };
      });
      return { modelVersion: scorer.version, characters };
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

import { keyOf } from "../../../schemas/keys.js";
import { textOrder } from "../../../schemas/story-order.js";
import type { StateStore } from "../../stream/state-store.js";
import { embeddingOfStory } from "../outputs/characters.js";
import type { CorrectedCharacter } from "../sampler/model.js";
import type { Story } from "../story/stories.js";

/** Every estimate is compared with each of them, so more would slow the model down. */
const MOST = 500;

const identityOf = ({ scope, character, persona }: CorrectedCharacter) => keyOf(scope, character, String(persona));

/** The characters whose persona an editor has set, which the next version of the model is to learn from. */
export class CorrectedCharacters {
  private readonly byScope: Map<string, CorrectedCharacter[]>;

  constructor(store: StateStore) {
    this.byScope = store.singleton("corrected characters", () => new Map());
  }

  /** `stories` are those of the scope that have a corrected persona. */
  follow(scope: string, stories: readonly Story[]): void {
    const corrected = stories.flatMap((story): CorrectedCharacter[] => {
      const { corrected: persona, character, classifier } = story;
      const embedding = persona !== undefined && embeddingOfStory(story);
      return embedding
        ? [{ scope, character: character.name, persona, vector: classifier.encoder.vector(embedding) }]
        : [];
    });
    if (corrected.length > 0) this.byScope.set(scope, corrected);
    else this.byScope.delete(scope);
  }

  current(): CorrectedCharacter[] {
    return [...this.byScope.values()]
      .flat()
      .sort((one, other) => textOrder(identityOf(one), identityOf(other)))
      .slice(0, MOST);
  }

  differFrom(learned: readonly CorrectedCharacter[]): boolean {
    return this.current().map(identityOf).join() !== learned.map(identityOf).join();
  }
}

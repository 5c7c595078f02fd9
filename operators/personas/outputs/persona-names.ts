import { isDeepStrictEqual } from "node:util";
import type { Assignment, Character } from "../../../schemas/records.js";
import type { Message } from "../../../schemas/topics.js";
import type { Published } from "../../stream/published.js";
import type { StateStore } from "../../stream/state-store.js";

const RENAMED = "persona-name";
const GROUPS_PER_TURN = 500;

type Member = Assignment | Character;

/** What each persona is called in the records: by the editors, or else by the model. */
export class PersonaNames {
  ofModel: Array<string | null> = [];
  private readonly state: { ofEditors: Map<number, string>; isRewriting: boolean };
  private rewriting: Iterator<Message[]> | undefined;

  constructor(
    store: StateStore,
    private readonly topics: Array<Published<Member>>,
  ) {
    this.state = store.singleton("renaming", () => ({ ofEditors: new Map(), isRewriting: false }));
  }

  /** Whether some published records may still carry a former name. */
  get isRewriting(): boolean {
    return this.state.isRewriting;
  }

  of(persona: number): { name: string | null; corrections: string[] } {
    const name = this.state.ofEditors.get(persona);
    return name === undefined ? { name: this.ofModel[persona]!, corrections: [] } : { name, corrections: [RENAMED] };
  }

  named<Record extends Member>(record: Record): Record {
    if (record.persona === null) return record;
    const { name, corrections } = this.of(record.persona);
    const others = record.corrections.filter((type) => type !== RENAMED);
    return { ...record, personaName: name, corrections: [...others, ...corrections] };
  }

  /** Takes the editors' names as they now stand, and says whether any has changed. */
  follow(ofEditors: ReadonlyMap<number, string>): boolean {
    if (isDeepStrictEqual(ofEditors, this.state.ofEditors)) return false;
    Object.assign(this.state, { ofEditors: new Map(ofEditors), isRewriting: true });
    this.rewriting = undefined;
    return true;
  }

  /** A name is in records all over the archive, so a turn rewrites only some. */
  rewriteSome(): Message[] {
    const messages: Message[] = [];
    for (let groups = 0; groups < GROUPS_PER_TURN && this.state.isRewriting; groups++) {
      const { done, value } = (this.rewriting ??= this.rewrite()).next();
      if (done) this.state.isRewriting = false;
      else messages.push(...value);
    }
    return messages;
  }

  private *rewrite(): Generator<Message[]> {
    const isOutdated = ({ persona, personaName, corrections }: Member) =>
      persona !== null &&
      (personaName !== this.of(persona).name || corrections.includes(RENAMED) !== this.state.ofEditors.has(persona));
    for (const published of this.topics) {
      for (const group of published.groups()) {
        const renamed = published
          .values(group)
          .filter(isOutdated)
          .map((record) => this.named(record));
        yield renamed.length > 0 ? published.replace(group, renamed, () => true) : [];
      }
    }
  }
}

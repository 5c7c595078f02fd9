import { keyOf, partsOf } from "../../../schemas/keys.js";
import type { Character } from "../../../schemas/records.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { Published } from "../../stream/published.js";
import type { StateStore, Table } from "../../stream/state-store.js";
import { saysTheSame } from "./characters.js";

/** The characters as subscribers see them. Each is kept by itself, because a long series has thousands. */
export class PublishedCharacters {
  readonly records: Published<Character>;
  /** By scope: the characters' keys. */
  private readonly casts: Table<Set<string>>;

  /** Records from before `firstVersion` can only be replaced. */
  constructor(store: StateStore, firstVersion: number) {
    this.records = new Published(topics.characters, {
      groupOf: (key) => key,
      same: (published, wanted) => published.modelVersion >= firstVersion && saysTheSame(published, wanted),
      table: store.table("characters"),
    });
    this.casts = store.table("casts-published");
  }

  /** Notes a record or a tombstone that was found in the topic at start-up, and gives its scope. */
  restore(message: Message): string {
    const [scope, character] = partsOf(this.records.restore(message)) as [string, string];
    this.note(scope, character, message.value !== null);
    return scope;
  }

  /** Those of a scope that are not in its cast. */
  outside(scope: string, cast: ReadonlyMap<string, unknown>): Character[] {
    const keys = [...(this.casts.get(scope) ?? [])].filter((character) => !cast.has(character));
    return keys.flatMap((character) => this.records.values(keyOf(scope, character)));
  }

  publish(record: Character): Message[] {
    this.note(record.scope, record.character, true);
    return this.records.replace(keyOf(record.scope, record.character), [record]);
  }

  withdraw({ scope, character }: Character): Message[] {
    this.note(scope, character, false);
    return this.records.replace(keyOf(scope, character), []);
  }

  private note(scope: string, character: string, isPublished: boolean): void {
    const cast = this.casts.get(scope) ?? new Set();
    if (cast.has(character) === isPublished) return;
    cast[isPublished ? "add" : "delete"](character);
    if (cast.size > 0) this.casts.set(scope, cast);
    else this.casts.delete(scope);
  }
}

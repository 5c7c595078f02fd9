import type { Correction, CorrectionOf } from "../../../schemas/correction.js";
import { correctionKey } from "../../../schemas/keys.js";
import { select, sql } from "../../analytics/sql.js";
import { type CharacterNames, characterNamed, charactersOf } from "../lookups/characters.js";
import { hasName } from "../lookups/nearest.js";
import { PersonaNames } from "../lookups/personas.js";
import {
  seriesNamed,
  documentOfScope,
  Labels,
  scopeNamed,
  seriesAmong,
  workNamed,
  worksWithIds,
} from "../lookups/works.js";
import { NotFound, Refusal } from "../refusal.js";
import type { Stores } from "../stores.js";
import { quoted } from "../wording.js";
import { charactersIn, formerNameIn, scopeOfCorrection, scopesHeldIn } from "./standing.js";

type OfCharacters = Extract<Correction, { scope: string }>;

/** A file of corrections asks the same things many times. */
function remembering<Answer>(ask: (question: string) => Promise<Answer>): (question: string) => Promise<Answer> {
  const answers = new Map<string, Promise<Answer>>();
  return (question) => answers.get(question) ?? answers.set(question, ask(question)).get(question)!;
}

/**
 * Turns the names in a correction into keys, and refuses one that names nothing. It counts what the `standing`
 * corrections have made or hidden, whether or not the engine has applied them yet.
 */
export class Resolver {
  private readonly storedScope = remembering((text) => scopeNamed(this.stores.tables, text));
  private readonly storedCharacters = remembering((scope) => charactersOf(this.stores.tables, scope));
  private readonly title = remembering(async (scope) => (await Labels.load(this.stores.tables, [scope])).scope(scope));
  private personas?: Promise<PersonaNames>;

  constructor(
    private readonly stores: Stores,
    private readonly standing: ReadonlyMap<string, Correction>,
  ) {}

  /** `undoing` leaves out the checks that a standing correction has itself made false. */
  async resolve(given: Correction, persona: string, undoing: boolean): Promise<Correction> {
    if (given.type === "persona-name") return { ...given, persona: await this.renamedPersona(persona, given.name) };
    if (given.type === "series") return this.series(given);
    const correction = await this.withKeys(given, undoing);
    if (correction.type === "split") correction.documents = await this.documents(correction.documents);
    if (undoing) return correction;
    if (correction.type === "persona") correction.persona = await this.persona(persona);
    if (correction.type === "split") await this.checkSplit(correction);
    const [one, other] = charactersIn(correction).map((key) => this.afterMerges(correction, key));
    if (one === other) throw new Refusal(`${charactersIn(given).map(quoted).join(" and ")} are one character already`);
    return correction;
  }

  private async persona(text: string): Promise<number> {
    const found = (await (this.personas ??= PersonaNames.load(this.stores.tables))).named(text);
    if (found.length > 1)
      throw new Refusal(`the personas ${found.join(", ")} are all called ${quoted(text)}. Give an id.`);
    return found[0]!;
  }

  /** Once it has its new name, the old one names nothing. */
  private renamedPersona(text: string, name: string): Promise<number> {
    const earlier = [...this.standing.values()]
      .filter((each) => each.type === "persona-name")
      .find((each) => each.name === name);
    return this.persona(text).catch((error: unknown) =>
      earlier && error instanceof NotFound ? earlier.persona : Promise.reject(error),
    );
  }

  private joins(): Array<CorrectionOf<"series">> {
    return [...this.standing.values()].filter((each) => each.type === "series");
  }

  private async series({ series, documents }: CorrectionOf<"series">): Promise<Correction> {
    if (documentOfScope(series) !== undefined)
      throw new Refusal(`${quoted(series)} is a work's id, and cannot name a series`);
    const joined = this.joins().map((join) => join.series);
    const known = seriesAmong(series, joined) ?? (await seriesNamed(this.stores.tables, series));
    return { type: "series", series: known ?? series, documents: await this.documents(documents) };
  }

  /** The log has a document from the moment that it is ingested. */
  private async documents(names: string[]): Promise<string[]> {
    const { log, tables } = this.stores;
    const stored = await Promise.all([log.lookUp("scripts", names), log.lookUp("summaries", names)]);
    const ids = new Set<string>();
    for (const name of names) {
      ids.add(stored.some((each) => each.has(name)) ? name : (await workNamed(tables, name))[0]!.document);
    }
    return [...ids];
  }

  private async scope(text: string): Promise<string> {
    const joins = this.joins();
    const scope =
      seriesAmong(
        text,
        joins.map(({ series }) => series),
      ) ?? (await this.storedScope(text));
    return joins.find(({ documents }) => documents.includes(documentOfScope(scope) ?? ""))?.series ?? scope;
  }

  private async characters(scope: string): Promise<CharacterNames[]> {
    const held = await scopesHeldIn(this.stores.tables, scope, this.standing.values());
    const own = [...this.standing.values()].filter((each) => held.includes(scopeOfCorrection(each)!));
    const joined = await worksWithIds(this.stores.tables, own.find((each) => each.type === "series")?.documents ?? []);
    const scopes = new Set([scope, ...joined.flatMap((work) => (work.series === null ? work.scope : []))]);
    const stored = (await Promise.all([...scopes].map(this.storedCharacters))).flat();
    const promised = own.flatMap((each) =>
      [...charactersIn(each), ...(each.type === "split" ? [each.name] : [])].map((key) => ({
        character: key,
        name: formerNameIn(each, key),
        aliases: [],
        walkOn: false,
        mergedInto: null,
      })),
    );
    const byKey = new Map<string, CharacterNames>();
    for (const each of [...stored, ...promised]) if (!byKey.has(each.character)) byKey.set(each.character, each);
    return [...byKey.values()];
  }

  private async withKeys(given: OfCharacters, undoing: boolean): Promise<OfCharacters> {
    const scope = await this.scope(given.scope);
    const [characters, where] = await Promise.all([this.characters(scope), this.title(scope)]);
    const keyOf = (text: string) => {
      const { character, mergedInto } = characterNamed(text, characters, where);
      return undoing ? character : (mergedInto ?? character);
    };
    if (given.type === "relationship")
      return { ...given, scope, subject: keyOf(given.subject), object: keyOf(given.object) };
    if (given.type === "persona" || given.type === "split")
      return { ...given, scope, character: keyOf(given.character) };
    const into = given.type === "merge" ? { into: keyOf(given.into) } : {};
    // The name that an earlier merge did away with is by now an alias of the other.
    const earlier = [...this.standing.values()]
      .filter((each): each is typeof given => each.type === given.type && each.scope === scope)
      .find((each) => hasName(given.character, [each.character, formerNameIn(each, each.character)]));
    if (earlier) return { ...earlier, ...into };
    const character = keyOf(given.character);
    const name = given.character === character ? characterNamed(character, characters, where).name : given.character;
    return { ...given, ...into, scope, character, name: name === character ? undefined : name };
  }

  /** Whom a key stands for under the standing merges, but for one that `correction` replaces. */
  private afterMerges(correction: OfCharacters, start: string): string {
    const passed = new Set<string>();
    for (let character = start; ;) {
      const key = correctionKey({ type: "merge", scope: correction.scope, character });
      const merge = this.standing.get(key);
      if (merge?.type !== "merge" || key === correctionKey(correction) || passed.has(key)) return character;
      passed.add(key);
      character = merge.into;
    }
  }

  private async checkSplit(split: CorrectionOf<"split">): Promise<void> {
    const { scope, character, documents, name } = split;
    if (name === character) throw new Refusal(`name: give the other person a name that is not ${quoted(character)}`);
    const rows = await select<{ document: string; placed: string; names: string[] }>(
      this.stores.tables,
      sql`SELECT document, any(scope) AS placed, groupArray(seriesCharacter) AS names FROM assignments
          WHERE document IN ${documents} GROUP BY document`,
    );
    const isTheirs = (key: string) => key === name || this.afterMerges(split, key) === character;
    const joining = this.joins().find(({ series }) => series === scope)?.documents ?? [];
    // One that has no assignments yet cannot be checked.
    const stranger = rows.find(({ document, placed, names }) =>
      placed === scope ? !names.some(isTheirs) : !joining.includes(document),
    );
    if (stranger) throw new Refusal(`${quoted(character)} is not in ${quoted(stranger.document)}`);
  }
}

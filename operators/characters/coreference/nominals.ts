import { childOf, type Token } from "../../tuples/tree.js";
import type { Conversation } from "./conversation.js";
import { isDescription } from "../names/labels.js";
import { personNouns, relationNouns } from "../../lexicon/person-nouns.js";
import { usualTitle } from "../../lexicon/titles.js";
import { wordSet } from "../../lexicon/word-lists.js";
import { parseName } from "../names/name.js";
import { genderEvidence, type Mention, nameOf, Person } from "../mentions/person.js";
import { Relatives } from "./relatives.js";
import type { PersonIndex } from "../mentions/person-index.js";

/** Nouns that fit almost anyone, so "the man" is the same man only for a few sentences. */
const vague = wordSet("man woman boy girl guy lady lad fellow gentleman person child kid youth stranger victim");
const vagueReach = 4;
const sameNouns: Record<string, string> = {
  fiancé: "fiance",
  fiancée: "fiancee",
  mom: "mother",
  mum: "mother",
  dad: "father",
  daddy: "father",
  grandpa: "grandfather",
  grandma: "grandmother",
};

const adults =
  wordSet(`mother father wife husband ex-wife ex-husband stepmother stepfather grandmother grandfather widow
  widower uncle aunt mr mrs dr professor`);

const nounKey = (noun: string) => sameNouns[noun] ?? usualTitle(noun);

/** Decides who "the sheriff" and "her father" are: someone already called that, or someone new. */
export class NominalResolver {
  readonly unnamed: Person[] = [];
  readonly relatives = new Relatives();
  private readonly byNoun = new Map<string, Person>();
  private readonly listed = new Map<string, Person>();
  /** By gender and surname. */
  private readonly titled = new Map<string, Person>();
  /** The sentence in which each noun was last used. */
  private readonly usedAt = new Map<string, number>();

  constructor(
    private readonly personIndex: PersonIndex,
    private readonly conversation: Conversation,
  ) {
    for (const person of personIndex.people) {
      for (const name of personIndex.namesOf(person)) {
        const isListed = (person.member || person.label) && isDescription(name) && !name.suffix;
        if (isListed && name.words.length === 1) this.listed.set(nounKey(name.words[0]!), person);
        for (const title of name.titles)
          if (!relationNouns.has(title) && title !== "lady") this.remember(title, person, 0);
        if (name.titles.length > 0) this.titled.set(`${person.textGender} ${name.words.at(-1)}`, person);
      }
    }
  }

  /** Notes that `person` was called by a noun or a title. */
  remember(noun: string, person: Person, sentence: number, owner: Person | null = null): void {
    const key = nounKey(noun);
    person.isAdult ||= adults.has(key);
    if (owner) return this.relatives.add(owner, key, person);
    this.byNoun.set(key, person);
    this.usedAt.set(key, sentence);
  }

  /** In "the stranger, Tom" and "her father, Tom", whoever was called that before turns out to be Tom. */
  identify(mention: Mention, owner: Person | null, person: Person): void {
    const { head } = mention;
    const earlier = owner ? this.relativeOf(owner, head) : this.calledBy(mention, () => undefined);
    if (earlier && person.mentions <= 1) earlier.turnOutToBe(person);
  }

  /** `pointsBackTo` is asked about a vague noun that no one has been called lately. */
  resolve(mention: Mention, pointsBackTo: () => Person | undefined): Person {
    const { head } = mention;
    const owner = ownerOf(head, mention);
    const found = (owner ? this.relativeOf(owner, head) : this.calledBy(mention, pointsBackTo)) ?? this.introduce(head);
    const person = found.identity ?? found;
    if (!person.isNamed) person.description ??= descriptionOf(head, owner);
    this.remember(head.lower, person, mention.line.index, owner);
    return person;
  }

  private relativeOf(owner: Person, noun: Token): Person | undefined {
    const key = nounKey(noun.lower);
    const known = this.relatives.of(owner, key);
    if (known !== undefined) return known ?? undefined;
    const labelled = owner.label ? this.personIndex.named(parseName(`${owner.label}'s ${key}`)) : undefined;
    return labelled ?? this.listed.get(key) ?? this.headOfFamily(owner, key);
  }

  /** Tom Lane's mother is the story's Mrs. Lane, and so is Mr. Lane's wife. */
  private headOfFamily(owner: Person, relation: string): Person | undefined {
    if (!/^(mother|father|wife|husband)$/.test(relation)) return undefined;
    const namesake = this.titled.get(`${personNouns.get(relation)} ${owner.names[0]?.name.words.at(-1)}`);
    return namesake === owner ? undefined : namesake;
  }

  private calledBy({ head, line }: Mention, pointsBackTo: () => Person | undefined): Person | undefined {
    const key = nounKey(head.lower);
    const determiner = childOf(head, "det")?.lower;
    const labelled = line.passage.type === "speech" ? undefined : this.labelledAs(head);
    if (labelled) return labelled;
    const listed = this.listed.get(key);
    // The `MAN` of one scene is not every man of the script.
    const isElsewhere = listed?.label && vague.has(key) && !this.conversation.speaksIn(line.passage.scene, listed);
    const fits = determiner === "the" || !listed?.latest || line.passage.type === "action";
    if (listed && fits && !isElsewhere) return listed;
    if (determiner !== "the" && determiner !== "this") return undefined;
    if (head.children.some(({ lower, relation }) => lower === "other" || relation === "acl:relcl")) return undefined;
    const isAction = line.passage.type === "action";
    const present = isAction ? this.conversation.speakerCalled(head.lower, line.passage.scene) : undefined;
    if (present) return present;
    const known = this.byNoun.get(key);
    if (key === "protagonist") return known ?? this.mostNamed();
    if (!vague.has(key)) return known;
    // Someone with a name stops being "the man" soon after they were called that, however often they come up.
    const lastSeen = known?.isNamed ? this.usedAt.get(key) : known?.latest?.line.index;
    return lastSeen !== undefined && line.index - lastSeen <= vagueReach ? known : pointsBackTo();
  }

  /** The `OLD MAN` of the cast or the cues, for "the old man". */
  private labelledAs({ lower, previous }: Token): Person | undefined {
    const isModified = previous?.relation === "amod" || previous?.relation === "compound";
    const person = isModified ? this.personIndex.named(parseName(`${previous.lower} ${lower}`)) : undefined;
    return person?.label || person?.member ? person : undefined;
  }

  private mostNamed(): Person | undefined {
    return this.personIndex.people
      .filter(({ namings }) => namings > 0)
      .sort((one, other) => other.namings - one.namings)[0];
  }

  private introduce(noun: Token): Person {
    const person = new Person();
    person.suggestGender(personNouns.get(noun.lower), genderEvidence.title);
    this.unnamed.push(person);
    return person;
  }
}

/** One owner at most, or a chain of relatives would have ever longer names. */
function descriptionOf({ lower }: Token, owner: Person | null): string {
  return owner && !owner.description?.includes("'s ") ? `${nameOf(owner)}'s ${lower}` : `the ${lower}`;
}

/** Whose father, in "her father" and "the father of Ana". */
export function ownerOf(noun: Token, { line }: Mention): Person | null {
  const owner = childOf(noun, "nmod:poss") ?? (relationNouns.has(noun.lower) ? childOf(noun, "nmod") : undefined);
  return (owner && line.mentions[owner.index]?.person) ?? null;
}

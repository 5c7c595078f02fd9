import type { Assignment, ModelChunk, Placement, Profile } from "../../../schemas/records.js";
import type { RefitProgress, RoleStatus } from "../../../schemas/records.js";
import { type Message, topics } from "../../../schemas/topics.js";
import type { Archive } from "../../archive/archive.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import { measurements } from "../../metrics/measurements.js";
import { byFirstParts, ONE_GROUP, Published } from "../../stream/published.js";
import type { StateStore } from "../../stream/state-store.js";
import { PublishedStatus } from "../../stream/status.js";
import type { CharacterEncoder } from "../encoder/character-encoder.js";
import { MODEL_NAME, type StoredModel, toChunks } from "../sampler/stored-model.js";
import type { ScopeAnswer } from "./answer.js";
import { isMuchTheSame } from "./assignments.js";
import { pointersOf } from "./characters.js";
import { type Description, describePersonas } from "./describe.js";
import { Members } from "./members.js";
import { namePersonas, type Naming } from "./names.js";
import { PersonaNames } from "./persona-names.js";
import { PublishedCharacters } from "./published-characters.js";

export const ROLE = "personas";

/** What the role's small topics held when it started. */
export interface PublishedRecords {
  statuses: RoleStatus[];
  chunks: ModelChunk[];
  profiles: Profile[];
}

export interface ScopeUpdate {
  type: "scope";
  scope: ResolvedScope;
  answer: ScopeAnswer;
}

export type PersonaUpdate =
  | { type: "model"; stored: StoredModel }
  | ScopeUpdate
  | { type: "removed"; documents: string[] }
  | { type: "refitted"; figures: Record<string, number> };

export interface OutputPorts {
  store: StateStore;
  encoder: CharacterEncoder;
  now(): number;
}

/** The role's topics as subscribers see them. Each method gives the messages that bring a part up to date. */
export class PersonaOutputs {
  readonly assignments: Published<Assignment>;
  readonly names: PersonaNames;
  readonly status: PublishedStatus;
  private readonly characters: PublishedCharacters;
  private readonly placements: Published<Placement>;
  private readonly profiles = new Published(topics.profiles);
  private readonly chunks = new Published(topics.models, { same: () => false });
  private readonly members: Members;
  private descriptions: Array<Description & Naming> = [];
  /** The ids that a starter leaves unused. */
  private spares = new Set<number>();
  private profilesAreStale = true;
  private modelVersion = 0;
  /** The assignments that replaced others since the last refit ended. */
  private republished = 0;

  constructor(
    /** Records of earlier versions can only be replaced. */
    firstVersion: number,
    found: PublishedRecords,
    private readonly ports: OutputPorts,
  ) {
    const { store } = ports;
    this.assignments = new Published(topics.assignments, {
      groupOf: byFirstParts(2),
      same: (published, wanted) => published.modelVersion >= firstVersion && isMuchTheSame(published, wanted),
      table: store.table("assignments"),
    });
    this.characters = new PublishedCharacters(store, firstVersion);
    this.placements = new Published(topics.placements, { groupOf: (key) => key, table: store.table("placements") });
    this.status = new PublishedStatus(ROLE, found.statuses);
    this.members = new Members(store);
    this.names = new PersonaNames(store, [this.characters.records, this.assignments]);
    for (const chunk of found.chunks) if (chunk.model === MODEL_NAME) this.chunks.restore(topics.models.message(chunk));
    for (const profile of found.profiles) this.profiles.restore(topics.profiles.message(profile));
  }

  restore(message: Message, archive: Archive): void {
    const { topic, key, value } = message;
    if (topic === "persona-characters") archive.touch(this.characters.restore(message));
    if (topic === "placements") {
      this.placements.restore(message);
      if (value) archive.touch(topics.placements.codec.decode(value).scope, key!);
    }
    if (topic === "persona-assignments") {
      const document = byFirstParts(2)(key!);
      this.members.count(this.assignments.values(document), -1);
      this.assignments.restore(message);
      this.members.count(this.assignments.values(document), 1);
      for (const { scope } of this.assignments.values(document)) archive.touch(scope, document);
    }
  }

  /** Notes the model that later records cite. */
  cite({ version, model, starter }: StoredModel): void {
    const names = namePersonas(model, starter, this.ports.encoder.weights.personas);
    this.modelVersion = version;
    this.descriptions = describePersonas(model).map((description, persona) => ({ ...description, ...names[persona]! }));
    this.names.ofModel = names.map(({ name }) => name);
    this.spares = new Set(starter?.personaNames?.flatMap((name, persona) => (name === null ? [persona] : [])));
    this.profilesAreStale = true;
  }

  /** Takes the editors' names as they now stand, and says whether any has changed. */
  rename(names: ReadonlyMap<number, string>): boolean {
    const hasChanged = this.names.follow(names);
    this.profilesAreStale ||= hasChanged;
    return hasChanged;
  }

  publish(update: PersonaUpdate): Message[] {
    switch (update.type) {
      case "model":
        return this.publishModel(update.stored);
      case "scope":
        return this.publishScope(update.scope, update.answer);
      case "removed":
        return update.documents.flatMap((key) => [
          ...this.placements.replace(key, []),
          ...this.publishAssignments(key, []),
        ]);
      case "refitted":
        return this.measure(update.figures);
    }
  }

  publishProfiles(): Message[] {
    if (!this.profilesAreStale) return [];
    this.profilesAreStale = false;
    const wanted = this.descriptions.map((description): Profile => ({
      modelVersion: this.modelVersion,
      ...description,
      ...this.members.summary(description.persona),
      ...this.names.of(description.persona),
    }));
    return this.profiles.replace(
      ONE_GROUP,
      wanted.filter(({ persona, size }) => size > 0 || !this.spares.has(persona)),
    );
  }

  publishStatus(details: Record<string, string>, refit: RefitProgress): Message[] {
    return this.status.update({ modelVersion: this.modelVersion, details, refit: { ...refit } });
  }

  /** With its profiles, so that no assignment names a persona that has none. */
  private publishModel(stored: StoredModel): Message[] {
    this.cite(stored);
    return [...this.chunks.replace(ONE_GROUP, toChunks(stored)), ...this.publishProfiles()];
  }

  private publishScope(resolved: ResolvedScope, { documents, characters, stories }: ScopeAnswer): Message[] {
    const messages = documents.flatMap(({ document: { key, placement }, assignments, isWhole }) => {
      const named = assignments.map((each) => this.names.named(each));
      if (!isWhole) return this.publishAssignments(key, named, () => true);
      return [...this.placements.replace(key, placement ? [placement] : []), ...this.publishAssignments(key, named)];
    });
    for (const { document } of documents)
      for (const assignment of this.assignments.values(document.key)) this.members.consider(assignment);
    const gone = stories ? this.characters.outside(resolved.scope, stories.all) : [];
    const pointers = pointersOf(resolved, gone, this.modelVersion);
    const pointing = new Set(pointers.map(({ character }) => character));
    const wanted = [...characters.map((each) => this.names.named(each)), ...pointers];
    return [
      ...messages,
      ...wanted.flatMap((each) => this.characters.publish(each)),
      ...gone.filter(({ character }) => !pointing.has(character)).flatMap((each) => this.characters.withdraw(each)),
    ];
  }

  private publishAssignments(key: string, wanted: Assignment[], stays?: () => boolean): Message[] {
    const before = this.assignments.values(key);
    const messages = this.assignments.replace(key, wanted, stays);
    if (messages.length > 0) {
      this.members.count(before, -1);
      this.members.count(this.assignments.values(key), 1);
      this.profilesAreStale = true;
      if (before.length > 0) this.republished += messages.length;
    }
    return messages;
  }

  private measure(figures: Record<string, number>): Message[] {
    const { modelVersion, republished } = this;
    this.republished = 0;
    return measurements(ROLE, this.ports.now(), { modelVersion, ...figures, republished });
  }
}

import { isDeepStrictEqual } from "node:util";
import { partsOf } from "../../../schemas/keys.js";
import type { Assignment, Character, ModelChunk, Placement, Profile } from "../../../schemas/records.js";
import type { RefitProgress, RoleStatus } from "../../../schemas/records.js";
import { type Message, topics } from "../../../schemas/topics.js";
import type { Archive } from "../../archive/archive.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import { measurements } from "../../metrics/measurements.js";
import { byFirstParts, ONE_GROUP, Published } from "../../stream/published.js";
import type { StateStore } from "../../stream/state-store.js";
import { PublishedStatus } from "../../stream/status.js";
import { MODEL_NAME, type StoredModel, toChunks } from "../sampler/stored-model.js";
import { charactersOf } from "./characters.js";
import { type Description, describePersonas } from "./describe.js";
import { Members } from "./members.js";
import { isRealChange, TOO_LITTLE_TEXT } from "./persona-estimate.js";

export const ROLE = "personas";

/** What the role's small topics held when it started. */
export interface PublishedRecords {
  statuses: RoleStatus[];
  chunks: ModelChunk[];
  profiles: Profile[];
}

export type PersonaUpdate =
  | { type: "model"; stored: StoredModel }
  /** With the assignments of each of its documents. */
  | { type: "scope"; scope: ResolvedScope; assignments: Assignment[][] }
  | { type: "removed"; documents: string[] }
  | { type: "refitted"; figures: Record<string, number> };

const withoutEstimate = (assignment: Assignment) => ({ ...assignment, ...TOO_LITTLE_TEXT, modelVersion: 0 });

/** The role's topics as subscribers see them. Each method gives the messages that bring a part up to date. */
export class PersonaOutputs {
  readonly assignments: Published<Assignment>;
  readonly status: PublishedStatus;
  private readonly characters: Published<Character>;
  private readonly placements: Published<Placement>;
  private readonly profiles = new Published(topics.profiles);
  private readonly chunks = new Published(topics.models, { same: () => false });
  private readonly members: Members[];
  private descriptions: Description[] = [];
  private profilesAreStale = true;
  private modelVersion = 0;
  /** The assignments that replaced others since the last refit ended. */
  private republished = 0;

  constructor(
    personas: number,
    /** Assignments of earlier versions can only be replaced. */
    firstVersion: number,
    found: PublishedRecords,
    store: StateStore,
    private readonly now: () => number,
  ) {
    const stands = (published: Assignment, wanted: Assignment) =>
      published.modelVersion >= firstVersion &&
      !isRealChange(published, wanted) &&
      isDeepStrictEqual(withoutEstimate(published), withoutEstimate(wanted));
    this.assignments = new Published(topics.assignments, {
      groupOf: byFirstParts(2),
      same: stands,
      table: store.table("assignments"),
    });
    this.characters = new Published(topics.characters, {
      groupOf: (key) => partsOf(key)[0]!,
      table: store.table("characters"),
    });
    this.placements = new Published(topics.placements, { groupOf: (key) => key, table: store.table("placements") });
    this.status = new PublishedStatus(ROLE, found.statuses);
    this.members = Array.from({ length: personas }, () => new Members());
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
      for (const assignment of this.assignments.values(document)) this.membersOf(assignment)?.delete(assignment);
      this.assignments.restore(message);
      for (const assignment of this.assignments.values(document)) {
        this.membersOf(assignment)?.add(assignment);
        archive.touch(assignment.scope, document);
      }
    }
  }

  /** Notes the model that later records cite. */
  cite({ version, model }: StoredModel): void {
    this.modelVersion = version;
    this.descriptions = describePersonas(model);
    this.profilesAreStale = true;
  }

  publish(update: PersonaUpdate): Message[] {
    switch (update.type) {
      case "model":
        return this.publishModel(update.stored);
      case "scope":
        return this.publishScope(update.scope, update.assignments);
      case "removed":
        return update.documents.flatMap((key) => this.publishDocument(key, null, []));
      case "refitted":
        return this.measure(update.figures);
    }
  }

  publishProfiles(): Message[] {
    if (!this.profilesAreStale) return [];
    this.profilesAreStale = false;
    const { modelVersion } = this;
    const wanted = this.descriptions.map((each) => ({
      ...each,
      ...this.members[each.persona]!.summary(),
      modelVersion,
    }));
    return this.profiles.replace(ONE_GROUP, wanted);
  }

  publishStatus(details: Record<string, string>, refit: RefitProgress): Message[] {
    return this.status.update({ modelVersion: this.modelVersion, details, refit: { ...refit } });
  }

  /** With its profiles, so that no assignment names a persona that has none. */
  private publishModel(stored: StoredModel): Message[] {
    this.cite(stored);
    return [...this.chunks.replace(ONE_GROUP, toChunks(stored)), ...this.publishProfiles()];
  }

  private publishScope(resolved: ResolvedScope, wanted: Assignment[][]): Message[] {
    const { scope, documents } = resolved;
    const messages = documents.flatMap(({ key, placement }, index) =>
      this.publishDocument(key, placement, wanted[index]!),
    );
    const assignments = documents.map(({ key }) => this.assignments.values(key));
    const characters = charactersOf(resolved, assignments, this.characters.values(scope), this.members.length);
    return [...messages, ...this.characters.replace(scope, characters)];
  }

  private publishDocument(key: string, placement: Placement | null, wanted: Assignment[]): Message[] {
    const before = this.assignments.values(key);
    const messages = this.assignments.replace(key, wanted);
    if (messages.length > 0) {
      for (const assignment of before) this.membersOf(assignment)?.delete(assignment);
      for (const assignment of this.assignments.values(key)) this.membersOf(assignment)?.add(assignment);
      this.profilesAreStale = true;
      if (before.length > 0) this.republished += messages.length;
    }
    return [...this.placements.replace(key, placement ? [placement] : []), ...messages];
  }

  private measure(figures: Record<string, number>): Message[] {
    const { modelVersion, republished } = this;
    this.republished = 0;
    return measurements(ROLE, this.now(), { modelVersion, ...figures, republished });
  }

  private membersOf({ persona }: Assignment): Members | undefined {
    return persona === null ? undefined : this.members[persona];
  }
}

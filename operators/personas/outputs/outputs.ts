import { documentKey } from "../../../schemas/keys.js";
import type { Assignment, Character, ModelChunk, Profile, RoleStatus } from "../../../schemas/records.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { Published } from "../../stream/published.js";
import { charactersOf } from "./characters.js";
import { type Description, describePersonas } from "./describe.js";
import { Members } from "./members.js";
import { MODEL_NAME, type StoredModel, toChunks } from "../sampler/stored-model.js";
import { isRealChange } from "./persona-estimate.js";

export const ROLE = "personas";
const ONE_GROUP = "";

/** What the role's topics held when it started. */
export interface Found {
  statuses: RoleStatus[];
  chunks: ModelChunk[];
  assignments: Assignment[];
  characters: Character[];
  profiles: Profile[];
}

const sameAssignment = (published: Assignment, wanted: Assignment) =>
  published.revision === wanted.revision &&
  published.scope === wanted.scope &&
  published.seriesCharacter === wanted.seriesCharacter &&
  !isRealChange(published, wanted);

/** The role's topics as subscribers see them. Each method queues the messages that bring a part up to date. */
export class Outputs {
  readonly assignments = new Published(topics.assignments, documentKey, sameAssignment);
  readonly characters = new Published(topics.characters, ({ scope }) => scope);
  private readonly profiles = new Published(topics.profiles, () => ONE_GROUP);
  private readonly chunks = new Published(
    topics.models,
    () => ONE_GROUP,
    () => false,
  );
  private readonly status = new Published(topics.status, ({ role }) => role);
  private readonly members: Members[];
  private descriptions: Description[] = [];
  private profilesAreStale = true;
  private queue: Message[] = [];
  modelVersion = 0;

  constructor(personas: number, found: Found) {
    this.members = Array.from({ length: personas }, () => new Members());
    for (const chunk of found.chunks) if (chunk.model === MODEL_NAME) this.chunks.restore(chunk);
    for (const status of found.statuses) this.status.restore(status);
    for (const character of found.characters) this.characters.restore(character);
    for (const profile of found.profiles) this.profiles.restore(profile);
    for (const assignment of found.assignments) {
      this.assignments.restore(assignment);
      this.membersOf(assignment)?.add(assignment);
    }
  }

  /** Notes the model that later records cite. */
  cite({ version, model }: StoredModel): void {
    this.modelVersion = version;
    this.descriptions = describePersonas(model);
    this.profilesAreStale = true;
  }

  publishModel(stored: StoredModel): void {
    this.send(this.chunks.replace(ONE_GROUP, toChunks(stored)));
    this.cite(stored);
  }

  /** Returns how many records it sent. */
  publishAssignments(document: string, wanted: Assignment[]): number {
    const before = this.assignments.values(document);
    const messages = this.assignments.replace(document, wanted);
    if (messages.length === 0) return 0;
    for (const assignment of before) this.membersOf(assignment)?.delete(assignment);
    for (const assignment of this.assignments.values(document)) this.membersOf(assignment)?.add(assignment);
    this.profilesAreStale = true;
    this.send(messages);
    return messages.length;
  }

  publishCharacters(scope: string, documents: string[]): void {
    const assignments = documents.flatMap((document) => this.assignments.values(document));
    const wanted = charactersOf(assignments, this.characters.values(scope), this.members.length);
    this.send(this.characters.replace(scope, wanted));
  }

  publishProfiles(): void {
    if (!this.profilesAreStale) return;
    this.profilesAreStale = false;
    const { modelVersion } = this;
    const wanted = this.descriptions.map((each) => ({
      ...each,
      ...this.members[each.persona]!.summary(),
      modelVersion,
    }));
    this.send(this.profiles.replace(ONE_GROUP, wanted));
  }

  publishStatus(details: Record<string, string | number>): void {
    const texts = Object.fromEntries(Object.entries(details).map(([name, value]) => [name, String(value)]));
    const status = {
      role: ROLE,
      modelVersion: this.modelVersion,
      backend: null,
      problem: null,
      refit: null,
      checkpoint: null,
      details: texts,
    };
    this.send(this.status.replace(ROLE, [status]));
  }

  send(messages: readonly Message[]): void {
    for (const message of messages) this.queue.push(message);
  }

  get queued(): number {
    return this.queue.length;
  }

  /** All that was queued since the last call, in the order in which it must be committed. */
  take(): Message[] {
    return this.queue.splice(0);
  }

  private membersOf({ persona }: Assignment): Members | undefined {
    return persona === null ? undefined : this.members[persona];
  }
}

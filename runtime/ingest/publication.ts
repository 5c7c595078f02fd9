import type { Log } from "../../pipelines/log.js";
import { revisionOf } from "../../schemas/document.js";
import { type Message, topics } from "../../schemas/topics.js";
import { noteOnCharacters } from "./characterless.js";
import { type Candidate, candidateOf, sourceAt } from "./identity/candidate.js";
import { rulingOnCast } from "./identity/cast-scope.js";
import { FolderMoves, hasLeft } from "./identity/moves.js";
import { originKeys, originMessages } from "./identity/origins.js";
import { type Ruling, rulingOn } from "./identity/ownership.js";
import { formerAddresses, losesSpeakers, predecessorsOf, wasRemoved, withStoredId } from "./identity/predecessors.js";
import { type Address, addressKey, kindAt, Stored } from "./identity/stored.js";
import type { Item } from "./items.js";
import { respelled, seriesOf } from "./metadata/series.js";
import { type IngestOutcome, outcomeOf, withRemark } from "./outcomes.js";

export interface PublishOptions {
  /** Lets a file take an id that another file holds. */
  replace?: boolean;
  /** Leaves out what has been removed from the archive, until its text changes. */
  keepRemovals?: boolean;
}

/** A document that is published, while its former selves still stand. */
interface Succession {
  outcome: IngestOutcome;
  predecessors: Address[];
  /** They replace the traces of the predecessors, so they must not be durable before those are gone. */
  traces: Message[];
}

const LEAST_BYTES_COUNTED = 1000;
const MOST_BYTES_WAITING = 64 << 20;

export function sizeOf(item: Item): number {
  const body = item.type === "document" ? item.document.text : item.type === "refused" && item.unreadable?.value;
  return Math.max(body ? body.length : 0, LEAST_BYTES_COUNTED);
}

function isStored({ item, value, ...address }: Candidate, stored: Stored): boolean {
  const before = stored.value(address);
  if (!before || Buffer.compare(before, value) === 0) return Boolean(before);
  const document = item.type === "document" && stored.document(address);
  return Boolean(document && revisionOf(document) === revisionOf(item.document));
}

/**
 * One run of ingestion. What is new is appended as it comes. What would overwrite or displace a stored document waits
 * for the end of the run, which shows whether another file still gives that document. Casts wait for their documents.
 */
export class Publication {
  /** The place of the item that has each address in this run. */
  private readonly claims = new Map<string, string>();
  /** The addresses that their files have left for others, as when episodes are renumbered. */
  private readonly vacated = new Set<string>();
  private readonly moves = new FolderMoves();
  private readonly successions: Succession[] = [];
  private readonly waiting: Item[] = [];
  private readonly casts: Item[] = [];
  private bytesWaiting = 0;

  constructor(
    private readonly log: Log,
    private readonly options: PublishOptions,
  ) {}

  async add(items: readonly Item[]): Promise<IngestOutcome[]> {
    const stored = new Stored(this.log);
    const outcomes = await this.decideAll(items, stored, true);
    await stored.append();
    return outcomes;
  }

  async finish(items: readonly Item[]): Promise<IngestOutcome[]> {
    const stored = new Stored(this.log);
    const outcomes = await this.decideAll(items, stored, true);
    const last = [
      ...(await this.decideAll(this.waiting, stored, false)),
      ...(await this.decideAll(this.casts, stored, false)),
    ];
    const succeeded = this.successions.map((succession) => this.succeed(succession, stored));
    await stored.append();
    return [...outcomes, ...last, ...succeeded];
  }

  private async decideAll(written: readonly Item[], stored: Stored, mayWait: boolean): Promise<IngestOutcome[]> {
    const items = await this.inStoredSpelling(written, stored);
    const candidates = items.map(candidateOf);
    const present = candidates.filter((candidate) => candidate !== undefined);
    await stored.loadOrigins(present.flatMap(({ traces }) => traces));
    const addresses = present.flatMap((candidate) => [candidate, ...formerAddresses(candidate, stored)]);
    await Promise.all([stored.load(addresses), stored.loadOrigins(addresses.map(originKeys.record))]);
    const outcomes: IngestOutcome[] = [];
    for (const [index, item] of items.entries()) {
      const candidate = candidates[index] && withStoredId(candidates[index], stored);
      if (candidate && mayWait && this.mustWait(candidate, stored)) {
        (item.type === "cast" ? this.casts : this.waiting).push(item);
        this.bytesWaiting += sizeOf(item);
        continue;
      }
      const outcome = candidate ? await this.decide(candidate, stored) : outcomeOf(item, "skipped");
      if (outcome) outcomes.push(outcome);
    }
    return outcomes;
  }

  private async inStoredSpelling(items: readonly Item[], stored: Stored): Promise<Item[]> {
    const keys = items.map(seriesOf).map((series) => series && originKeys.series(series));
    await stored.loadOrigins(keys.filter((key) => key !== undefined));
    return items.map((item, index) => {
      const spelling = keys[index] && stored.origin(keys[index])?.series;
      return spelling ? respelled(item, spelling) : item;
    });
  }

  private mustWait(candidate: Candidate, stored: Stored): boolean {
    if (candidate.item.type === "cast") return true;
    const isContested = stored.value(candidate) !== undefined && !this.claims.has(addressKey(candidate));
    return isContested && this.bytesWaiting < MOST_BYTES_WAITING && !isStored(candidate, stored);
  }

  /** Undefined when the outcome is to be told at the end of the run. */
  private async decide(candidate: Candidate, stored: Stored): Promise<IngestOutcome | undefined> {
    const { item, topic, key, value, provenance } = candidate;
    if (this.options.keepRemovals && wasRemoved(candidate, stored)) {
      return { status: "skipped", place: item.place, remark: "it was removed, and has not changed since" };
    }
    const predecessors = await predecessorsOf(candidate, stored);
    const isNew = !isStored(candidate, stored);
    const ruling = isNew ? await this.rule(candidate, predecessors, stored) : undefined;
    if (ruling?.allowed === false) return outcomeOf(item, "refused", ruling.remark);
    const isNewOrMoved = isNew || this.hasMoved(candidate, stored);
    if (isNew) stored.put({ topic, key, value });
    if (isNewOrMoved) stored.put(...originMessages(provenance, this.ownKeys(candidate, stored)));
    if (item.type !== "refused" && !this.claims.has(addressKey(candidate)))
      this.claims.set(addressKey(candidate), item.place);
    const outcome = isNew
      ? withRemark(outcomeOf(item, "taken", ruling?.remark), await noteOnCharacters(item))
      : outcomeOf(item, "unchanged");
    if (predecessors.length === 0) {
      if (isNewOrMoved) stored.put(...originMessages(provenance, candidate.ownTraces));
      return outcome;
    }
    this.successions.push({ outcome, predecessors, traces: originMessages(provenance, candidate.ownTraces) });
    for (const address of predecessors) this.vacated.add(addressKey(address));
    return undefined;
  }

  /** Whether an unchanged document's file is in a new place. The move is kept as evidence for its neighbours. */
  private hasMoved(candidate: Candidate, stored: Stored): boolean {
    const [former, { source }] = [sourceAt(candidate, stored), candidate.provenance];
    if (former === null || source === null || former === source || !hasLeft(former, source)) return false;
    this.moves.add(former, source);
    return true;
  }

  private async rule(candidate: Candidate, predecessors: Address[], stored: Stored): Promise<Ruling> {
    const { item, key } = candidate;
    const rival = this.claims.get(addressKey(candidate));
    const what = item.type === "cast" ? `the cast of "${key}": join the two` : `"${key}": give each its own id`;
    const remark = rival ? `${rival} is also ${what}` : this.log.sizeRefusal(candidate);
    if (remark) return { allowed: false, remark };
    if (item.type === "cast") return rulingOnCast(key, stored);
    if (this.options.replace || this.vacated.has(addressKey(candidate))) return { allowed: true };
    if (await losesSpeakers(candidate, predecessors, stored)) {
      return { allowed: false, remark: "it was a script and now reads as a summary: repair it, or give --kind" };
    }
    return rulingOn(candidate, stored, this.moves);
  }

  /** The first document of a series settles its spelling. Until there is one, its cast does. */
  private ownKeys(candidate: Candidate, stored: Stored): string[] {
    const series = seriesOf(candidate.item);
    const first = series && stored.origin(originKeys.series(series));
    const spells = series && (!first || first.topic === "casts");
    return [originKeys.record(candidate), ...(spells ? [originKeys.series(series)] : [])];
  }

  private succeed({ outcome, predecessors, traces }: Succession, stored: Stored): IngestOutcome {
    const displaced = predecessors.filter((address) => !this.claims.has(addressKey(address)));
    for (const { topic, key } of displaced) {
      stored.put({ topic, key, value: null }, topics.origins.tombstone(originKeys.record({ topic, key })));
    }
    if (displaced.length === 0 && outcome.status === "unchanged") return outcome;
    stored.put(...traces);
    const names = displaced.map((address) => `the ${kindAt(address)} "${address.key}"`).join(" and ");
    return withRemark(outcome, names && `it replaces ${names}, which came from the same file`);
  }
}

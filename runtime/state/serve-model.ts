import { interval } from "rxjs";
import type { Change } from "../../operators/archive/stages.js";
import { memoryStore, type StateStore } from "../../operators/stream/state-store.js";
import { type Checkpoints, inTurns, type Stage } from "../../operators/stream/turns.js";
import type { Message, Topic, TopicName } from "../../schemas/topics.js";
import { type Host, serveOperator } from "../engine/operator-thread.js";
import { LocalStore } from "./local-store.js";

const TICK_MS = 500;
/** How much work a crash can cost. A series' largest values change with every episode, so they are saved seldom. */
const CHECKPOINT_MS = 30_000;
/** How many changes may gather in memory, if a second has passed. */
const MOST_UNSAVED = { values: 5000, afterMs: 1000 };

export interface ModelSetup<Settings> {
  settings: Settings;
  /** The current records of the role's small topics, still encoded: decoding is the thread's work. */
  found: Partial<Record<TopicName, Uint8Array[]>>;
  /** Whether the input will end. */
  untilIdle?: boolean;
  /** Without it, the state is in memory. */
  state?: { folder: string; signature: string };
}

export interface ModelContext extends Pick<Host, "warn" | "onBacklog" | "stopping"> {
  store: StateStore;
  untilIdle: boolean;
  found<Value>(topic: Topic<Value>): Value[];
}

function checkpointsOf(store: LocalStore, signature: string, host: Host): Checkpoints {
  let savedAt = Date.now();
  return {
    isDue() {
      const { unsavedCount } = store;
      const wait = unsavedCount > MOST_UNSAVED.values ? MOST_UNSAVED.afterMs : CHECKPOINT_MS;
      return unsavedCount > 0 && Date.now() - savedAt >= wait;
    },
    async save(position, caughtUp) {
      // The store must never be ahead of the log, or it would take for published what a crash had lost.
      const outputEnds = await host.whenCommitted();
      store.save({
        position: { ...store.checkpoint?.position, ...position, ...(caughtUp && outputEnds) },
        signature,
        time: Date.now(),
      });
      savedAt = Date.now();
    },
  };
}

/** The top of a model's thread: it runs the stages in turns, on the role's state store. */
export function serveModel<Settings>(
  create: (settings: Settings, context: ModelContext) => Stage<Change, Message>,
): void {
  serveOperator(({ settings, found, state, untilIdle = false }: ModelSetup<Settings>, host) => {
    const local = state && new LocalStore(state.folder);
    const stages = create(settings, {
      ...host,
      untilIdle,
      store: local ?? memoryStore(),
      found: ({ name, codec }) => (found[name] ?? []).map((bytes) => codec.decode(bytes)),
    });
    const checkpoints = local && checkpointsOf(local, state.signature, host);
    return inTurns({ ticks: interval(TICK_MS), stopping: host.stopping, checkpoints }, stages);
  });
}

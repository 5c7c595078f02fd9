import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Consumer, type Log, roleInputs } from "../../../pipelines/log.js";
import { reaches } from "../../../pipelines/position.js";
import { openLog } from "../../../runtime/log/open.js";
import { packageFile } from "../../../runtime/package-files.js";
import { type Settings, settingsSchema } from "../../../runtime/settings/schema.js";
import { Brokers, freePort } from "../brokers.js";
import { Link } from "./link.js";
import { Service } from "./service.js";

export const SESSION_SECONDS = 4;
export const REQUEST_SECONDS = 6;
export const WRITERS = ["extract", "personas", "relations"] as const;
const PATIENCE_MS = 420_000;

/**
 * Three brokers, ClickHouse, a sink, and two processes of each other role, with a third extractor in reserve.
 * The sink and the first of each pair reach the brokers over a link that can be cut.
 */
export class Deployment {
  readonly processes: Record<Consumer, Service[]>;
  readonly reserve: Service;
  readonly clickhouse: Service;
  readonly clickhouseUrl: string;
  readonly settings: Settings;
  readonly folder = mkdtempSync(join(tmpdir(), "dramatis-faults-"));
  log!: Log;
  private crash?: Error;

  private constructor(
    readonly brokers: Brokers,
    readonly link: Link,
    private readonly linkAddresses: string[],
    port: number,
  ) {
    this.settings = settingsSchema.parse({
      kafka: brokers.addresses,
      kafkaPartitions: 3,
      kafkaReplicas: 3,
      kafkaRequestSeconds: REQUEST_SECONDS,
    });
    this.clickhouseUrl = `http://127.0.0.1:${port}`;
    const front = ["test/support/clickhouse-front.ts", join(this.folder, "clickhouse"), String(port)];
    this.clickhouse = new Service("clickhouse", ["--import", "tsx", ...front], (error) => this.fail(error));
    const pair = (role: Consumer) => [1, 2].map((number) => this.role(role, number));
    const sink = [this.role("sink", 1)];
    this.processes = { extract: pair("extract"), personas: pair("personas"), relations: pair("relations"), sink };
    this.reserve = this.role("extract", 3);
  }

  static async create(): Promise<Deployment> {
    const link = new Link();
    const ports = await Promise.all([0, 1, 2].map(async () => ({ near: await freePort(), far: await freePort() })));
    for (const { near, far } of ports) await link.carry(near, far);
    const brokers = await Brokers.start(3, {
      properties: {
        "broker.heartbeat.interval.ms": 500,
        "broker.session.timeout.ms": 4000,
        "num.io.threads": 2,
        "num.network.threads": 1,
        "leader.imbalance.check.interval.seconds": 5,
        "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,LINKED:PLAINTEXT",
      },
      propertiesOf: (node, listeners) => ({
        listeners: `${listeners},LINKED://127.0.0.1:${ports[node]!.far}`,
        "advertised.listeners": `${listeners},LINKED://127.0.0.1:${ports[node]!.near}`,
      }),
    });
    const linkAddresses = ports.map(({ near }) => `127.0.0.1:${near}`);
    return new Deployment(brokers, link, linkAddresses, await freePort());
  }

  get workers(): Service[] {
    return Object.values(this.processes).flat();
  }

  async start(): Promise<void> {
    this.log = await openLog(this.settings);
    for (const service of [this.clickhouse, ...this.workers]) service.start();
  }

  fail(error: Error): void {
    this.crash ??= error;
  }

  async until(what: string, condition: () => Promise<boolean> | boolean, { everyMs = 400 } = {}): Promise<void> {
    const deadline = performance.now() + PATIENCE_MS;
    while (!(await condition())) {
      if (this.crash) throw this.crash;
      if (performance.now() > deadline) {
        const logs = this.workers.map(({ name, output }) => `${name}:\n${output.slice(-1500)}`);
        throw new Error(`gave up waiting until ${what}\n${logs.join("\n")}`);
      }
      await sleep(everyMs);
    }
    if (this.crash) throw this.crash;
  }

  /** Waits until each role has committed all that its input holds now. */
  async untilWorkedOff(...roles: Consumer[]): Promise<void> {
    const workOff = async (role: Consumer) => {
      const ends = await this.log.ends(roleInputs[role]);
      await this.until(`${role} has caught up`, async () => reaches(await this.log.committed(role), ends));
    };
    await Promise.all(roles.map(workOff));
  }

  async stop(): Promise<void> {
    await Promise.all([...this.workers, this.reserve, this.clickhouse].map((service) => service.end("SIGKILL")));
    await this.log?.close();
    this.link.close();
    await this.brokers.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private role(role: Consumer, number: number): Service {
    const name = `${role}-${number}`;
    const flags = {
      roles: role,
      data: join(this.folder, name),
      workers: 1,
      "retrain-bigrams": 10_000,
      kafka: (number === 1 ? this.linkAddresses : this.brokers.addresses).join(),
      clickhouse: this.clickhouseUrl,
      "kafka-session-seconds": SESSION_SECONDS,
      "kafka-request-seconds": REQUEST_SECONDS,
      "kafka-transaction-seconds": 20,
    };
    const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
    return new Service(name, [packageFile("dist/runtime/cli/main.js"), "run", ...args], (error) => this.fail(error));
  }
}

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { toolCache } from "../support/installed.js";

const LIBS = join(toolCache, "kafka/libs");
/** These JVMs are short-lived and share two cores, so they do no optimising and no checking of classes. */
const JAVA = [
  "-Xmx384m",
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:-BytecodeVerificationRemote",
  `--class-path=${LIBS}/*`,
];

type Properties = Record<string, string | number | boolean>;

/** From below the range of outgoing connections, which could otherwise take a port while its server restarts. */
export async function freePort(): Promise<number> {
  const port = randomInt(10_000, 32_000);
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch {
    return freePort();
  }
  await once(server.close(), "close");
  return port;
}

export interface BrokerOptions {
  /** Ports of further listeners, by a name whose protocol is in `properties`. */
  listeners?: Record<string, number>;
  properties?: Properties;
  formatArguments?: string[];
}

/** Real Apache Kafka brokers on loopback, each also a KRaft controller. */
export class Brokers {
  private readonly folder = mkdtempSync(join(tmpdir(), "dramatis-kafka-"));
  private readonly running = new Map<number, ChildProcess>();

  private constructor(readonly addresses: string[]) {
    process.once("exit", () => this.running.forEach((child) => child.kill("SIGKILL")));
  }

  static async start(count: number, options: BrokerOptions = {}): Promise<Brokers> {
    if (!existsSync(LIBS)) throw new Error("Kafka is not installed: run .ci/install-kafka");
    const addresses = () => Promise.all(Array.from({ length: count }, async () => `127.0.0.1:${await freePort()}`));
    const [brokers, controllers] = [new Brokers(await addresses()), await addresses()];
    const clusterId = Buffer.concat([Buffer.from("d"), randomBytes(15)]).toString("base64url");
    try {
      await Promise.all(controllers.map((_, node) => brokers.format(node, clusterId, controllers, options)));
      await Promise.all(controllers.map((_, node) => brokers.launch(node)));
    } catch (error) {
      await brokers.stop();
      throw error;
    }
    return brokers;
  }

  /** Resolves once the broker takes requests. */
  launch(node: number): Promise<void> {
    const child = spawn("java", [...JAVA, "kafka.Kafka", this.propertiesFile(node)], {
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.running.set(node, child);
    let recent = "";
    return new Promise((resolve, reject) => {
      child.stderr.on("data", (text) => {
        recent = recent.slice(-8000) + text;
        if (recent.includes("Kafka Server started")) resolve();
      });
      child.once("error", reject).once("exit", () => reject(new Error(`broker ${node} ended:\n${recent}`)));
    });
  }

  async kill(node: number): Promise<void> {
    const child = this.running.get(node);
    this.running.delete(node);
    if (child?.exitCode === null && child.kill("SIGKILL")) await once(child, "exit");
  }

  async areInSync(): Promise<boolean> {
    const { stdout } = await promisify(execFile)("kcat", ["-L", "-J", "-m", "60", "-b", this.addresses.join()]);
    const topics: Array<{ partitions: Array<{ isrs: unknown[] }> }> = JSON.parse(stdout).topics;
    return topics.every(({ partitions }) => partitions.every(({ isrs }) => isrs.length === this.addresses.length));
  }

  async stop(): Promise<void> {
    await Promise.all([...this.running.keys()].map((node) => this.kill(node)));
    rmSync(this.folder, { recursive: true, force: true });
  }

  private propertiesFile(node: number): string {
    return join(this.folder, `${node}.properties`);
  }

  async format(node: number, clusterId: string, controllers: string[], options: BrokerOptions) {
    const replicas = controllers.length;
    const further = Object.entries(options.listeners ?? {}).map(([name, port]) => `${name}://127.0.0.1:${port}`);
    const advertised = [`PLAINTEXT://${this.addresses[node]}`, ...further].join();
    const properties: Properties = {
      "process.roles": "broker,controller",
      "node.id": node,
      "log.dirs": join(this.folder, String(node)),
      listeners: `${advertised},CONTROLLER://${controllers[node]}`,
      "advertised.listeners": advertised,
      "controller.listener.names": "CONTROLLER",
      "controller.quorum.voters": controllers.map((address, id) => `${id}@${address}`).join(),
      "offsets.topic.replication.factor": replicas,
      "transaction.state.log.replication.factor": replicas,
      "transaction.state.log.min.isr": Math.min(2, replicas),
      // The rest only makes a broker smaller or quicker to react. Message limits stay at their defaults.
      "offsets.topic.num.partitions": 3,
      "transaction.state.log.num.partitions": 3,
      "group.initial.rebalance.delay.ms": 0,
      "group.min.session.timeout.ms": 1000,
      "transaction.abort.timed.out.transaction.cleanup.interval.ms": 500,
      "log.cleaner.dedupe.buffer.size": 8 << 20,
      "log.cleaner.backoff.ms": 1000,
      "log.index.size.max.bytes": 1 << 18,
      "num.io.threads": 4,
      "num.network.threads": 2,
      ...options.properties,
    };
    const file = this.propertiesFile(node);
    writeFileSync(
      file,
      Object.entries(properties)
        .map(([name, value]) => `${name}=${value}\n`)
        .join(""),
    );
    const format = [
      "kafka.tools.StorageTool",
      "format",
      "-t",
      clusterId,
      "-c",
      file,
      ...(options.formatArguments ?? []),
    ];
    await promisify(execFile)("java", [...JAVA, ...format]);
  }
}

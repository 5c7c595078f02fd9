import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { Brokers, freePort } from "./brokers.js";

export interface SharedBroker {
  plain: string;
  /** TLS, then SASL as `engine` (who may do anything) or `guest` (who has no ACL). */
  sasl: string;
  /** TLS with a client certificate. The broker's own is accepted. */
  mutual: string;
  certificate: string;
  key: string;
  password: string;
}

declare module "vitest" {
  interface ProvidedContext {
    broker: SharedBroker;
  }
}

/** Starts the one broker that the tests share, each under a topic prefix of its own. */
export default async function setUp(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), "dramatis-tls-"));
  const [certificate, key, keyStore] = ["certificate.pem", "key.pem", "store.pem"].map((name) => join(folder, name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=engine".split(" ");
  const names = ["-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", [...request, ...names, "-keyout", key, "-out", certificate], { stdio: "ignore" });
  writeFileSync(keyStore, readFileSync(key, "utf8") + readFileSync(certificate, "utf8"));

  const password = randomUUID();
  const listeners = { LOGIN: await freePort(), MUTUAL: await freePort() };
  const loginModule = (name: string, options = "") => `org.apache.kafka.common.security.${name} required ${options};`;
  const users = `user_engine="${password}" user_guest="${password}"`;
  const brokers = await Brokers.start(1, {
    listeners,
    formatArguments: [256, 512].flatMap((bits) => ["-S", `SCRAM-SHA-${bits}=[name=engine,password=${password}]`]),
    properties: {
      "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,LOGIN:SASL_SSL,MUTUAL:SSL",
      "ssl.keystore.type": "PEM",
      "ssl.keystore.location": keyStore,
      "ssl.truststore.type": "PEM",
      "ssl.truststore.location": certificate,
      "listener.name.mutual.ssl.client.auth": "required",
      "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
      "listener.name.login.plain.sasl.jaas.config": loginModule("plain.PlainLoginModule", users),
      "listener.name.login.scram-sha-256.sasl.jaas.config": loginModule("scram.ScramLoginModule"),
      "listener.name.login.scram-sha-512.sasl.jaas.config": loginModule("scram.ScramLoginModule"),
      "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
      "super.users": "User:ANONYMOUS;User:engine;User:CN=engine",
    },
  });
  const [sasl, mutual] = [listeners.LOGIN, listeners.MUTUAL].map((port) => `127.0.0.1:${port}`);
  project.provide("broker", { plain: brokers.addresses[0], sasl, mutual, certificate, key, password });
  return async () => {
    await brokers.stop();
    rmSync(folder, { recursive: true });
  };
}

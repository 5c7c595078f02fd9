import kafkajs from "kafkajs";
import { expect, inject, test } from "vitest";
import { openLog } from "../../../../runtime/log/open.js";
import { subscribe } from "../../../../runtime/library/subscriber.js";
import { freePort } from "../../../cluster/brokers.js";
import { startCopier } from "../../../cluster/copier.js";
import { interfereWithAll } from "../../../cluster/interference.js";
import { connect, connected, flagsOf, newSettings, outsider, patiently } from "../../../cluster/logs.js";
import { message, texts } from "../../../pipelines/log-contract.js";
import { start } from "../../../support/cli.js";

const { plain, sasl, mutual, certificate, key, password } = inject("broker");
const login = {
  kafka: sasl,
  kafkaCa: certificate,
  kafkaSasl: "plain",
  kafkaUsername: "engine",
  kafkaPassword: password,
};

test("new topics are compacted and keep tombstones for 30 days, and only metrics expire", async () => {
  const { topicPrefix } = newSettings();
  await Promise.all([1, 2].map(() => connect(newSettings({ topicPrefix }))));
  const admin = await connected(outsider().admin());
  const configOf = async (topic: string) => {
    const { resources } = await admin.describeConfigs({
      resources: [{ type: 2, name: topicPrefix + topic }],
      includeSynonyms: false,
    });
    return Object.fromEntries(
      resources[0]!.configEntries.map(({ configName, configValue }) => [configName, configValue]),
    );
  };
  expect(await configOf("extractions")).toMatchObject({
    "cleanup.policy": "compact",
    "delete.retention.ms": "2592000000",
  });
  expect(await configOf("metrics")).toMatchObject({ "cleanup.policy": "delete" });
});

test.each([
  ["cleanup.policy", "delete"],
  ["cleanup.policy", "compact,delete"],
  ["delete.retention.ms", "86400000"],
  ["unclean.leader.election.enable", "true"],
])("a topic that has %s=%s is refused, with the command that mends it", async (name, value) => {
  const settings = newSettings();
  const topic = `${settings.topicPrefix}extractions`;
  const config = { "cleanup.policy": "compact", "delete.retention.ms": "2592000000", [name]: value };
  const configEntries = Object.entries(config).map(([name, value]) => ({ name, value }));
  await (
    await connected(outsider().admin())
  ).createTopics({ topics: [{ topic, configEntries }], waitForLeaders: false });
  await expect(openLog(settings)).rejects.toThrow(new RegExp(`${topic} has ${name}=${value},.*--add-config ${name}=`));
});

test("a broker that does not report unclean elections, as Redpanda does not, is accepted", async () => {
  interfereWithAll("describeConfigs", async (send) => {
    const answer = await send();
    for (const resource of answer.resources) {
      resource.configEntries = resource.configEntries.filter(({ configName }) => !configName.startsWith("unclean"));
    }
    return answer;
  });
  expect(await (await connect(newSettings())).count("casts")).toBe(0);
});

test("more replicas than brokers is refused by name", async () => {
  await expect(openLog(newSettings({ kafkaReplicas: 3 }))).rejects.toThrow(/cannot be created: Replication/);
});

test.each([
  ["SASL PLAIN", login],
  ["SCRAM-SHA-256", { ...login, kafkaSasl: "scram-sha-256" }],
  ["SCRAM-SHA-512", { ...login, kafkaSasl: "scram-sha-512" }],
  ["a client certificate", { kafka: mutual, kafkaCa: certificate, kafkaCertificate: certificate, kafkaKey: key }],
])("TLS with %s", async (_, security) => {
  const log = await connect(newSettings(security));
  await log.append([message("casts", "a", "1")]);
  expect(await texts(log, "casts")).toEqual({ a: "1" });
});

test.each(["plain", "scram-sha-512"])("a wrong %s password is one line that does not hold it", async (mechanism) => {
  const security = ["--kafka-ca", certificate, "--kafka-sasl", mechanism, "--kafka-username", "engine"];
  const args = ["status", ...flagsOf(newSettings({ kafka: sasl })), ...security, "--log-level", "debug"];
  const { status, stderr } = await start(args, { DRAMATIS_KAFKA_PASSWORD: "not-the-password" }).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/^dramatis: Kafka at \S+ refused the login .*DRAMATIS_KAFKA_PASSWORD\.\n$/);
  expect(stderr).not.toContain("not-the-password");
});

test("a broker that cannot be reached or trusted is named, with the cause", async () => {
  const closed = `127.0.0.1:${await freePort()}`;
  const failures: Array<[object, RegExp]> = [
    [{ kafka: closed }, new RegExp(`Kafka at ${closed} cannot be reached.*ECONNREFUSED`)],
    [{ ...login, kafkaCa: undefined, kafkaTls: true }, /cannot be reached.*self.signed certificate/],
    [{ kafka: sasl, kafkaRequestSeconds: 2 }, /whether it needs TLS or SASL/],
    [{ kafka: sasl, kafkaCa: certificate }, /SASL/],
    [{ kafkaCa: "missing.pem" }, /--kafka-ca.*missing\.pem/],
    [{ kafkaUsername: "engine" }, /SASL needs all of/],
  ];
  const attempts = failures.map(([settings, message]) =>
    expect(openLog(newSettings(settings))).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    }),
  );
  await Promise.all([...attempts, connect(newSettings({ kafka: [closed, plain] }))]);
});

test("a subscriber needs only the right to read its topic, and a writer without rights is told so", async () => {
  const settings = newSettings();
  await connect(settings);
  const guest = newSettings({ ...login, kafkaUsername: "guest", topicPrefix: settings.topicPrefix });
  await expect(openLog(guest)).rejects.toThrow(/refused access.*ACLs/);

  const { AclResourceTypes, ResourcePatternTypes, AclOperationTypes, AclPermissionTypes } = kafkajs;
  const read = {
    resourceType: AclResourceTypes.TOPIC,
    resourceName: `${settings.topicPrefix}persona-profiles`,
    resourcePatternType: ResourcePatternTypes.LITERAL,
    principal: "User:guest",
    host: "*",
    operation: AclOperationTypes.READ,
    permissionType: AclPermissionTypes.ALLOW,
  };
  await (await connected(outsider().admin())).createAcls({ acl: [read] });
  const subscriber = await subscribe(guest);
  await expect
    .poll(() => subscriber.profiles()[Symbol.asyncIterator]().next(), patiently)
    .toMatchObject({ value: { type: "caught-up" } });
  await subscriber.close();
});

test("a writer that may use its topics, but not its group or its transactions, is told so at once", async () => {
  const { topicPrefix } = newSettings();
  await connect(newSettings({ topicPrefix }));
  const { AclResourceTypes, ResourcePatternTypes, AclOperationTypes, AclPermissionTypes } = kafkajs;
  const admin = await connected(outsider().admin());
  const allow = (resourceType: number) => {
    const resource = { resourceType, resourceName: topicPrefix, resourcePatternType: ResourcePatternTypes.PREFIXED };
    const right = { operation: AclOperationTypes.ALL, permissionType: AclPermissionTypes.ALLOW };
    return admin.createAcls({ acl: [{ ...resource, ...right, principal: "User:guest", host: "*" }] });
  };
  const refusal = async () => {
    const { errors } = startCopier(await connect(newSettings({ ...login, kafkaUsername: "guest", topicPrefix })));
    await expect.poll(() => errors, patiently).not.toEqual([]);
    return errors[0]!.message;
  };
  await allow(AclResourceTypes.TOPIC);
  await expect.poll(refusal, patiently).toMatch(/refused access.*Group authorization/);
  await allow(AclResourceTypes.GROUP);
  await expect.poll(refusal, patiently).toMatch(/refused access.*Transactional Id authorization/);
});

test("a reader under a prefix that has no topics is told so", async () => {
  const log = await connect(newSettings(), { readOnly: true });
  await expect(log.count("scripts")).rejects.toThrow(/has no topic.*--topic-prefix/);
});

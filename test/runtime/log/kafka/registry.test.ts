import { expect, test } from "vitest";
import { Registry } from "../../../../runtime/log/kafka/framing/registry.js";
import { settingsSchema } from "../../../../runtime/settings/schema.js";
import { startSchemaRegistry } from "../../../cluster/schema-registry.js";

const clientOf = (schemaRegistry: string) => new Registry(settingsSchema.parse({ schemaRegistry }));

test("a schema is read with those that it refers to", async () => {
  const { url, schemas } = await startSchemaRegistry();
  await clientOf(url).register("colours", { type: "enum", name: "Colour", symbols: ["red"] });
  const references = [{ name: "Colour", subject: "colours", version: 1 }];
  const id = schemas.push({ schema: '{"type": "array", "items": "Colour"}', references });
  expect((await clientOf(`${url}/`).typeOf(id)).isValid(["red"])).toBe(true);
});

test("only a schema that the registry does not have is a record's fault", async () => {
  const { url } = await startSchemaRegistry();
  await expect(clientOf(url).typeOf(7)).rejects.toMatchObject({ name: "Unreadable" });
  await expect(clientOf(`${url}/elsewhere`).typeOf(7)).rejects.toThrow(/did not give schema 7: Not Found/);
});

import { afterAll, expect, test } from "vitest";
import { Database } from "../../../runtime/analytics/database.js";
import { servedArchive } from "../../support/serving.js";

const database = await Database.open((await servedArchive([])).context().settings, 2);
afterAll(() => database.close());

test("queries that run together each get their own values, whatever those hold", async () => {
  const texts = ["", "O'Brien", "\\", "'); DROP TABLE works; --", "{number:Int32}", "$&", "a\0\tb\n", "Zoë 🎭", "\\N"];
  const asked = texts.map((text, index) => ({ text, number: index - 1 }));
  const query = "SELECT {text:String} AS text, {number:Int32} AS number";
  expect((await Promise.all(asked.map((values) => database.select(query, values)))).flat()).toEqual(asked);
});

test("a value that is missing, or not of its type, is refused", async () => {
  await expect(database.select("SELECT {limit:UInt32}")).rejects.toThrow("no limit");
  await expect(database.select("SELECT {limit:UInt32}", { limit: "1 + 1" })).rejects.toThrow("Cannot parse");
});

test("a slow query does not hold up the next", async () => {
  const slow = database.select("SELECT sleep({seconds:UInt8})", { seconds: 1 }).then(() => "slow");
  const quick = database.select("SELECT {one:UInt8}", { one: 1 }).then(() => "quick");
  expect(await Promise.race([slow, quick])).toBe("quick");
  await slow;
});

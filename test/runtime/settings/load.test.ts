import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../../runtime/settings/load.js";
import { temporaryFolder } from "../../support/folders.js";

const configOf = (text: string) => join(temporaryFolder({ "settings.json": text }), "settings.json");

test("a flag wins over a variable, a variable over the file, and the file over the default", () => {
  const config = configOf('\uFEFF{"workers": 3, "documentSeconds": 3, "data": "from-file"}\r\n');
  const variables = { DRAMATIS_WORKERS: "4", DRAMATIS_DOCUMENT_SECONDS: "4", DRAMATIS_ROLES: "extract, sink" };
  expect(loadSettings({ config, workers: "5" }, variables)).toMatchObject({
    workers: 5,
    documentSeconds: 4,
    roles: ["extract", "sink"],
    data: "from-file",
    logLevel: "info",
  });
});

test("a wrong setting is named by where it came from", () => {
  expect(() => loadSettings({ workers: "many" }, {})).toThrow(/^--workers: /);
  expect(() => loadSettings({}, { DRAMATIS_ROLES: "extract,dance" })).toThrow(/^DRAMATIS_ROLES: /);
  expect(() => loadSettings({ config: configOf('{"workers": 0}') }, {})).toThrow(/^"workers" in .*settings.json: /);
  expect(() => loadSettings({ config: configOf('{"wrokers": 1}') }, {})).toThrow(/settings.json: .*wrokers/);
  expect(() => loadSettings({ config: configOf("{") }, {})).toThrow(/settings.json cannot be read as UTF-8 JSON/);
});

test("the file may spell a setting as its flag or in capitals, and null leaves it unset", () => {
  const config = configOf('{"log-level": "warn", "DOCUMENT_SECONDS": "7", "data": null}');
  expect(loadSettings({ config }, {})).toMatchObject({ logLevel: "warn", documentSeconds: 7, data: "./dramatis-data" });
});

test.each([
  ["", /it is empty/],
  ['{\n"workers": 1,\n}', /on line 3/],
  ['{"logLevel": "warn", "log_level": "info"}', /sets "logLevel" twice/],
])("a faulty file is refused by cause (%#)", (text, cause) => {
  expect(() => loadSettings({ config: configOf(text) }, {})).toThrow(cause);
});

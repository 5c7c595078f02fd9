import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { currentValues } from "../../../pipelines/snapshot.js";
import { correctionKey } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { message, work } from "../../support/archive.js";
import { servedArchive } from "../../support/serving.js";
import { keyOf, longSeries, SERIES } from "./long-series.js";
import { addressOf, arriveAt, card, eventually, IS_FIREFOX, openTab, PHONE, textOf } from "./tab.js";

const duplicate = message(topics.characters, {
  scope: SERIES,
  series: SERIES,
  character: "KEY-HOLT",
  displayName: "Holt",
  appearances: 9,
  tuples: 90,
  modelVersion: 1,
});
const films = ["one", "two"].map((document) => work(document, { kind: "summary", title: `Quill ${document}` }));

const archive = await servedArchive([...longSeries(), duplicate, ...films]);
const url = await archive.serve();

const open = (view: string, values?: Record<string, string>, options?: object) =>
  openTab(addressOf(url, view, values), options);
const bram = { scope: SERIES, character: keyOf("Bram") };

const standing = () => currentValues(archive.log, topics.corrections);

function forgetCorrectionsAfterwards(): void {
  onTestFinished(async () =>
    archive.store((await standing()).map((each) => topics.corrections.tombstone(correctionKey(each)))),
  );
}

const press = (within: Pick<Page, "getByRole">, name: string) =>
  within.getByRole("button", { name, exact: true }).first().click();

async function save(page: Page, action: string): Promise<void> {
  await press(page.getByRole("dialog"), action);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

const cases: Array<[string, string, Record<string, string>, (page: Page) => Promise<void>, object]> = [
  [
    "a persona's name",
    "persona",
    { persona: "30" },
    async (page) => {
      await press(page, "Rename");
      await page.getByRole("dialog").getByLabel("Name").fill("Plotter");
      await save(page, "Rename");
    },
    { type: "persona-name", persona: 30, name: "Plotter" },
  ],
  [
    "a character's persona",
    "character",
    bram,
    async (page) => {
      await press(card(page, "Persona"), "Change");
      await page.getByRole("dialog").getByRole("combobox").selectOption("40");
      await save(page, "Save");
    },
    { type: "persona", ...bram, persona: 40 },
  ],
  [
    "a pair's kinds",
    "pair",
    { series: SERIES, subject: keyOf("Odile"), object: keyOf("Bram") },
    async (page) => {
      await press(page, "Change");
      await page.getByLabel("in charge of").check();
      await save(page, "Save");
    },
    { type: "relationship", subject: keyOf("Odile"), object: keyOf("Bram"), kinds: ["enemy", "superior"] },
  ],
  [
    "one of a character's people",
    "character",
    bram,
    async (page) => {
      await press(card(page, "Their people"), "Add");
      await page.getByRole("dialog").getByRole("combobox").fill("Nuala");
      await page.getByLabel("married to").check();
      await save(page, "Save");
    },
    { type: "relationship", subject: keyOf("Bram"), object: keyOf("Nuala"), kinds: ["spouse"] },
  ],
  [
    "two names of one person",
    "character",
    { scope: SERIES, character: "KEY-HOLT" },
    async (page) => {
      await press(page, "Merge");
      await page.getByRole("dialog").getByRole("combobox").fill("Sunniva Holt");
      await save(page, "Merge");
      await arriveAt(page, "Sunniva Holt");
    },
    { type: "merge", character: "KEY-HOLT", into: keyOf("Sunniva") },
  ],
  [
    "two people of one name",
    "character",
    bram,
    async (page) => {
      await press(page, "Split");
      await page.getByLabel("The other person's name").fill("Old Bram");
      await page.getByLabel("S1E2 · Crossing 2", { exact: true }).check();
      await save(page, "Split");
    },
    { type: "split", ...bram, name: "Old Bram", documents: ["ferry-1"] },
  ],
  [
    "a name that is nobody",
    "character",
    bram,
    async (page) => {
      await press(page, "Hide");
      await save(page, "Hide");
      await arriveAt(page, SERIES);
    },
    { type: "hide", ...bram },
  ],
];

test.each(cases)(
  "%s is corrected where it is shown, and the message undoes it",
  async (_, view, values, act, correction) => {
    forgetCorrectionsAfterwards();
    const page = await open(view, values, PHONE);
    await act(page);
    expect(await standing()).toMatchObject([correction]);
    expect(await page.innerText("#toast")).not.toContain("KEY-");
    await press(page.locator("#toast"), "Undo");
    await eventually(standing).toEqual([]);
  },
);

test("a second film joins the first in its series, and undoing that leaves the first", async () => {
  forgetCorrectionsAfterwards();
  const page = await open("overview");
  for (const document of ["one", "two"]) {
    await page.goto(addressOf(url, "work", { kind: "summary", document }));
    await arriveAt(page, `Quill ${document}`);
    await press(page, "Join to a series");
    await page.getByRole("dialog").getByRole("combobox").fill("Quill Trilogy");
    await save(page, "Join");
  }
  expect(await standing()).toMatchObject([{ series: "Quill Trilogy", documents: ["one", "two"] }]);
  await press(page.locator("#toast"), "Undo");
  await eventually(standing).toMatchObject([{ documents: ["one"] }]);
});

test("a name that is nobody's is refused with the nearest, and the form stays", async () => {
  const page = await open("character", bram);
  await press(page, "Merge");
  await page.getByRole("dialog").getByRole("combobox").fill("Pascale Okafur");
  await press(page.getByRole("dialog"), "Merge");
  await page.getByRole("dialog").getByRole("alert").getByText("Pascal Okafor").waitFor();
  expect(await standing()).toEqual([]);
});

test("a suggestion is dismissed, restored and accepted, and its correction is listed and undone", async () => {
  forgetCorrectionsAfterwards();
  const page = await open("review", { series: SERIES });
  const about = (title: string) =>
    card(page, title).locator("li", { hasText: /Holt.*Sunniva Holt|Sunniva Holt.*Holt/s });
  async function act(title: string, action: string, nextTab: string): Promise<void> {
    await press(about(title), action);
    await about(title).waitFor({ state: "detached" });
    await page.getByRole("link", { name: nextTab, exact: true }).click();
  }
  await act("To review", "Dismiss", "Dismissed");
  await act("Dismissed", "Restore", "To review");
  await act("To review", "Accept", "Corrections");
  expect(await standing()).toMatchObject([{ type: "merge" }]);
  await act("Corrections", "Undo", "To review");
  expect(await standing()).toEqual([]);
});

test("Find combines conditions, shows the evidence, and explains a condition that it cannot use", async () => {
  const page = await open("find", {}, PHONE);
  await page.getByLabel("Does").fill("wait or row");
  await page.getByRole("combobox", { name: /^Relationship/ }).selectOption("parent");
  await press(page, "Find");
  await eventually(() => card(page, "Characters").locator(".named a").allInnerTexts()).toEqual(["Odile Marchetti"]);
  expect(await textOf(page, "Characters")).toMatch(/Waits: Odile Marchetti.*Mother of Wren Marchetti.*Everyone aboard/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await page.getByLabel("Years").fill("the forties");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("the forties").waitFor();
  expect(await page.getByLabel("Does").inputValue()).toBe("wait or row");
});

test("search takes the name that people use", async () => {
  const page = await open("search", { text: "bram okafor" });
  await card(page, "Matches").getByRole("link", { name: "Bram Okafor" }).click();
  await arriveAt(page, "Bram Okafor");
});

test("a series says what changed, and each change leads to whom it is about", async () => {
  const page = await open("overview", { series: SERIES });
  const change = card(page, "What changed lately").locator(".news", { hasText: "S4E1" });
  expect(await change.innerText()).toMatch(/Shift.*Schemer.*Turn.*enemies/s);
  await change.getByRole("link", { name: /enemies/ }).click();
  await card(page, "Warmth through the story").waitFor();
});

test("a series' catalogue record is shown and saved in each format", async () => {
  const page = await open("overview", { series: SERIES });
  await page.getByRole("link", { name: "Catalogue record" }).click();
  expect(await textOf(page, "Text")).toMatch(/Odile Marchetti.*Commander/);
  await page.getByRole("link", { name: "JSON-LD" }).click();
  await card(page, "JSON-LD").waitFor();
  expect(await textOf(page, "JSON-LD")).toContain("schema.org");
  // Playwright is told of no download in Firefox ESR.
  if (IS_FIREFOX) return;
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  expect(download.suggestedFilename()).toBe(`${SERIES}.jsonld`);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({ name: SERIES });
});

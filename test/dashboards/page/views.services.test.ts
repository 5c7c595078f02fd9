import { expect, test } from "vitest";
import { topics } from "../../../schemas/topics.js";
import { assignment, message, work } from "../../support/archive.js";
import { servedArchive } from "../../support/serving.js";
import { SERIES as HARBOUR, smallArchive } from "../../support/small-archive.js";
import { keyOf, longSeries, SERIES } from "./long-series.js";
import { addressOf, arriveAt, card, eventually, IS_FIREFOX, openTab, PHONE, textOf } from "./tab.js";

const doing = (name: string, word: string, sentence: number) => ({
  name,
  tuples: [{ role: "agent", word, sentence, start: 0, end: 3 }],
});

/** A script and a summary of one id, and in the script two names for one man, as 0.1.0 stored them. */
const twins = [
  work("heist", {
    title: "The Heist",
    sentences: ["Rex drives.", "The Fox hides."],
    characters: [doing("Rex", "drive", 0), doing("Fox", "hide", 1)],
  }),
  work("heist", {
    kind: "summary",
    title: "The Heist",
    sentences: ["Rex confesses."],
    characters: [doing("Rex", "confess", 0)],
  }),
  message(topics.placements, { kind: "summary", document: "heist", scope: "script:heist", place: "~" }),
  assignment("heist", "Rex", { tuples: 9 }),
  assignment("heist", "Fox", { seriesCharacter: "Rex", displayName: "The Fox" }),
  assignment("heist", "Rex", { kind: "summary", scope: "script:heist" }),
  message(topics.characters, {
    scope: "script:heist",
    character: "Rex",
    persona: 0,
    appearances: 1,
    tuples: 3,
    modelVersion: 1,
  }),
];

const url = await (await servedArchive([...smallArchive(), ...longSeries(), ...twins])).serve();

const open = (view: string, values?: Record<string, string>, options?: object) =>
  openTab(addressOf(url, view, values), options);
const who = (name: string) => ({ scope: SERIES, character: keyOf(name) });
const rivals = { series: SERIES, subject: keyOf("Odile"), object: keyOf("Bram") };

test.each([
  ["overview", {}, "The archive"],
  ["overview", { series: SERIES }, "7 seasons · 170 episodes"],
  ["overview", { series: HARBOUR, document: "e10" }, "enemies"],
  ["personas", {}, "Goes out for others in any weather."],
  ["persona", { persona: "30" }, "Ilse Vandermeer"],
  ["character", who("Bram"), "From S4E1 · Crossing 76"],
  ["character", { scope: "summary:keeper", character: "a gull (keeper)" }, "The text says too little about them."],
  ["character", { scope: HARBOUR, character: "The Captain" }, "another name for Mara Voss"],
  ["work", { kind: "summary", document: "keeper" }, "a gull"],
  ["work", { kind: "script", document: "ferry-80" }, "Who is what to whom"],
  ["relations", {}, "Bram Okafor & Odile Marchetti"],
  ["relations", { series: "summary:keeper" }, "The Lighthouse Keeper"],
  ["pair", rivals, "friends → enemies"],
  ["pair", { series: HARBOUR, subject: "Ivo", object: "Mara" }, "I <b>am</b> rowing."],
  ["pair", { series: "summary:keeper", subject: "Agnes", object: "a gull (keeper)" }, "Nothing is probable enough"],
  ["pipeline", {}, "it is empty"],
  ["search", { text: "nobody at all" }, "No series, persona, work or character"],
  ["find", {}, "Playful villains"],
  ["try", {}, "Whose story is this?"],
])("%s %o opens by itself, fits a phone, and shows no key or id", async (view, values, text) => {
  const page = await open(view, values, PHONE);
  const shown = `${await page.title()} ${await page.locator("main").evaluate((main) => main.textContent)}`;
  expect(shown.replace(/\s+/g, " ")).toContain(text);
  expect(shown).not.toMatch(/undefined|NaN|null|KEY-|ferry-\d|\(keeper\)|(script|summary):(keeper|heist)/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});

test("a character opens with one persona, their traits and their people, and the best evidence follows", async () => {
  const page = await open("character", who("Bram"));
  expect(await textOf(page, "Persona")).toMatch(
    /Schemer .* 72% sure Since S4E1 · Crossing 76\. Before that, Loyal Second/,
  );
  expect(await card(page, "Traits").locator(".leans").first().innerText()).toBe("villainous");
  expect(await card(page, "Their people").locator(".tie").allInnerTexts()).toEqual(
    expect.arrayContaining(["enemy of Odile Marchetti", "brother of Pascal Okafor"]),
  );
  expect(await card(page, "Through the seasons").locator("svg").textContent()).toContain("Loyal SecondSchemer");
  // The last episode with his persona is 4% sure.
  expect(await textOf(page, "Clues in the text")).toContain("on crossing 100.");
  expect(await textOf(page, "The best evidence")).toMatch(/Villainous · S5E1 · Crossing 101 Nobody sails/);
  expect(await textOf(page, "Similar characters")).toMatch(
    /Ilse Vandermeer The Long Ferry Same persona, Schemer; both \w+ and \w+ 0\.9\d/,
  );
});

test("on a phone, any point of a long story can be chosen without hitting a mark", async () => {
  const page = await open("character", who("Odile"), PHONE);
  const chart = card(page, "Through the seasons").locator("svg");
  await chart.click({ position: { x: 40, y: 200 } });
  await eventually(() => textOf(page, "Clues in the text")).toContain("on crossing 1.");
});

test("no clear persona is said in so many words, wherever the character is shown", async () => {
  const page = await open("overview", { series: SERIES });
  for (const title of ["The cast", "The cast through the series"]) {
    expect(await card(page, title).locator("li", { hasText: "Cormac" }).innerText()).toContain("No clear persona");
  }
  await card(page, "The cast").getByRole("link", { name: "Cormac" }).click();
  await arriveAt(page, "Cormac");
  expect(await textOf(page, "Persona")).toMatch(/No clear persona The evidence is too thin or too divided/);
  await card(page, "Clues in the text").getByRole("link").click();
  await card(page, "No clear persona").getByRole("link", { name: "Cormac" }).waitFor();
});

test("in the cast chart each persona has a colour of its own, and each row names its colours", async () => {
  const page = await open("overview", { series: SERIES }, PHONE);
  const rows = await card(page, "The cast through the series")
    .locator("li:has(.chip)")
    .evaluateAll((items) =>
      items.map((item) => ({
        drawn: [...new Set([...item.querySelectorAll("g rect")].map((bar) => getComputedStyle(bar).fill))],
        named: [...item.querySelectorAll(".chip")].map((chip) => [
          chip.textContent,
          getComputedStyle(chip.firstElementChild!).backgroundColor,
        ]),
      })),
    );
  for (const { drawn, named } of rows) expect(drawn).toEqual(named.map(([, colour]) => colour));
  const colours = new Map(rows.flatMap(({ named }) => named as Array<[string, string]>));
  expect([colours.size, new Set(colours.values()).size]).toEqual([6, 6]);
});

test("the network's links say their kind, and follow the season", async () => {
  const page = await open("overview", { series: SERIES });
  const links = () =>
    page
      .locator(".network title")
      .allTextContents()
      .then((titles) => titles.map((title) => title.split("\n")[0]));
  expect(await links()).toEqual(
    expect.arrayContaining([
      "Bram Okafor & Odile Marchetti: enemies",
      "Odile Marchetti & Wren Marchetti: parent and child",
    ]),
  );
  await page.getByRole("link", { name: "S2", exact: true }).click();
  await eventually(links).toContain("Bram Okafor & Odile Marchetti: friends");
  expect(await page.locator(".network .node", { hasText: "Ilse" }).count()).toBe(0);
  expect(await links()).toContain("Odile Marchetti & Tobias Featherstonehaugh: superior and subordinate");
});

test("a trait's line does not cross a long absence", async () => {
  const linesOf = async (name: string) =>
    card(await open("character", who(name)), "Through the seasons")
      .locator("[aria-label=line] path")
      .count();
  expect([await linesOf("Odile"), await linesOf("Sunniva")]).toEqual([6, 12]);
});

test.each([
  ["wide", {}],
  ["on a phone", PHONE],
])("no label of the map of pairs covers a dot, %s", async (_, options) => {
  const map = card(await open("relations", { series: SERIES }, options), "Which pairs are alike");
  const boxesOf = (marks: string) =>
    map.locator(marks).evaluateAll((all) => all.map((mark) => mark.getBoundingClientRect().toJSON()));
  const [labels, dots] = [await boxesOf("[aria-label=text] text"), await boxesOf("[aria-label=dot] circle")];
  const covering = labels.filter(({ left, right, top, bottom }) =>
    dots.some(
      ({ x, y, width }) =>
        x + width / 2 > left && x + width / 2 < right && y + width / 2 > top && y + width / 2 < bottom,
    ),
  );
  expect(labels.length).toBeGreaterThan(2);
  expect(covering).toEqual([]);
});

test("a pair's heading adds what the two were before their turning point", async () => {
  const lede = await (await open("pair", rivals)).innerText(".lede");
  expect(lede).toMatch(/^Enemies · friends until S4E1 · /);
});

test("a pair opens with what they are and why, and tells no change from too few episodes to say", async () => {
  const page = await open("pair", { series: SERIES, subject: keyOf("Wren"), object: keyOf("Odile") });
  expect(await textOf(page, "What they are to each other")).toMatch(
    /Wren Marchetti: daughter of Odile Marchetti 85% sure Stated in S4E6 · Crossing 81 Everyone aboard/,
  );
  expect(await textOf(page, "Warmth through the story")).toContain("No lasting change was found.");
  await page.goto(addressOf(url, "pair", { series: HARBOUR, subject: "Tam", object: "Ivo" }));
  await arriveAt(page, "Tam & Ivo");
  expect(await textOf(page, "Warmth through the story")).toMatch(/too few to say/i);
});

test.each([
  ["script", "Rex", "Rex drives."],
  ["script", "The Fox", "The Fox hides."],
  ["summary", "Rex", "Rex confesses."],
])("in the %s, %s leads to their own evidence", async (kind, name, sentence) => {
  const page = await open("work", { kind, document: "heist" });
  await page.locator(".members").getByRole("link", { name }).click();
  await arriveAt(page, "Rex");
  expect(await card(page, "Clues in the text").locator("blockquote").allInnerTexts()).toEqual([sentence]);
});

test("a persona says what its share is of, and its members can be filtered", async () => {
  const page = await open("persona", { persona: "0" });
  expect(await page.innerText(".lede")).toMatch(
    /6\sappearances, which is <1% of the 1,\d\d\d that have a clear persona/,
  );
  const members = () => card(page, "Members").locator(".named a").allInnerTexts();
  expect(await members()).toEqual(["Agnes", "Rex"]);
  await page.getByLabel("Name", { exact: true }).fill("RE");
  await page.keyboard.press("Enter");
  await eventually(members).toEqual(["Rex"]);
  await page.getByLabel("Series").selectOption(SERIES);
  await eventually(() => textOf(page, "Members")).toContain("No member passes that filter.");
});

test.each([
  ["character?scope=The+Long+Fe", "This address is incomplete"],
  ["pair?series=The+Long+Ferry&subject=KEY-BRAM&obj", "This address is incomplete"],
  ["work?kind=scr&document=heist", "This address is incomplete"],
  ["persona?persona=many", "This address is incomplete"],
  [`search?text=${"long".repeat(300)}`, "This address is incomplete"],
  ["charac", "This address is incomplete"],
  ["overview?series=The+Long+Fe", "There is no series called “The Long Fe”"],
  ["relations?series=Nowhere", "There is no series called “Nowhere”"],
  ["character?scope=The+Long+Ferry&character=Nobo", "There is no character called “Nobo”"],
  ["work?kind=script&document=hei", "There is no work called “hei”"],
  ["persona?persona=99", "There is no such persona"],
  ["pair?series=The+Long+Ferry&subject=KEY-BRAM&object=KEY-O", "There is no such pair"],
])("a bad address says what happened and what to do (%#)", async (address, title) => {
  const page = await openTab(`${url}/#/${address}`);
  expect(await page.innerText("h1")).toBe(title);
  expect(await page.innerText("main")).not.toMatch(/expected|invalid|too (small|big)/i);
  expect(await page.getByRole("link", { name: "Go to the archive" }).count()).toBe(1);
});

// Playwright cannot set the scheme of an unpatched Firefox.
test.skipIf(IS_FIREFOX)("the colours follow the system's scheme", async () => {
  async function textIsLighterThanPaper(colorScheme: "light" | "dark") {
    const page = await open("try", {}, { colorScheme });
    const [ink, paper] = await page.evaluate(() => [
      getComputedStyle(document.body).color,
      getComputedStyle(document.body).backgroundColor,
    ]);
    return Number(/\d+/.exec(ink!)) > Number(/\d+/.exec(paper!));
  }
  expect([await textIsLighterThanPaper("light"), await textIsLighterThanPaper("dark")]).toEqual([false, true]);
});

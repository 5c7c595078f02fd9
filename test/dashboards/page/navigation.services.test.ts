import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { keyOf } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { message, work } from "../../support/archive.js";
import { drawn } from "../../support/browser.js";
import { servedArchive } from "../../support/serving.js";
import { SERIES, smallArchive } from "../../support/small-archive.js";
import { addressOf, arriveAt, card, eventually, focused, openTab, PHONE, textOf } from "./tab.js";

const extra = (number: number) =>
  message(topics.characters, {
    scope: "Quay",
    series: "Quay",
    character: `Extra ${number}`,
    persona: 1,
    appearances: 1,
    tuples: 1,
    modelVersion: 1,
  });
const namesake = message(topics.characters, {
  scope: "Quay",
  series: "Quay",
  character: "Agnes",
  vector: [4, 3],
  appearances: 1,
  tuples: 1,
  modelVersion: 1,
});

const archive = await servedArchive([
  ...smallArchive(),
  work("q1", { series: "Quay" }),
  work("r1", { series: "Reef" }),
  namesake,
  ...Array.from({ length: 14 }, (_, index) => extra(10 + index)),
]);
const url = await archive.serve();

const scrolled = (page: Page) => page.evaluate(() => Math.round(scrollY));
const chosenIn = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).locator("option:checked").innerText();

test("the series menu follows the address", async () => {
  const page = await openTab(url);
  for (const series of ["Quay", "Reef", "Quay"]) {
    await page.getByLabel("Series", { exact: true }).selectOption(series);
    await arriveAt(page, series);
    expect(await chosenIn(page, "Series")).toBe(series);
  }
  await page.goBack();
  await arriveAt(page, "Reef");
  expect(await chosenIn(page, "Series")).toBe("Reef");
});

test("the arrow keys go through the series menu, which keeps the focus", async () => {
  const page = await openTab(url);
  await page.getByLabel("Series", { exact: true }).focus();
  for (const title of [SERIES, "Quay", "Reef"]) {
    await page.keyboard.press("ArrowDown");
    await arriveAt(page, title);
    expect(await focused(page)).toBe("Series");
  }
});

test("a link opens at the top, even to a namesake, and Back and Forward return to the reader's place", async () => {
  const page = await openTab(addressOf(url, "character", { scope: "summary:keeper", character: "Agnes" }), PHONE);
  const link = card(page, "Similar characters").getByRole("link", { name: "Agnes" });
  await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const place = await scrolled(page);
  expect(place).toBeGreaterThan(300);
  await link.click();
  await page.locator(".kicker").getByText("Quay").waitFor();
  expect(await scrolled(page)).toBe(0);
  await page.evaluate(() => scrollTo(0, 150));
  await page.goBack();
  await page.locator(".kicker").getByText("The Lighthouse Keeper").waitFor();
  expect(await scrolled(page)).toBe(place);
  await page.goForward();
  await page.locator(".kicker").getByText("Quay").waitFor();
  expect(await scrolled(page)).toBe(150);
});

test("a list that shrinks under its reader shows its last page, and not that it is empty", async () => {
  const page = await openTab(addressOf(url, "persona", { persona: "1" }));
  const members = () => card(page, "Members").locator(".named a").allInnerTexts();
  await card(page, "Members").getByRole("link", { name: "Next" }).click();
  await eventually(members).toHaveLength(4);
  await archive.store((await members()).map((name) => topics.characters.tombstone(keyOf("Quay", name))));
  await eventually(members).toHaveLength(12);
  expect(await card(page, "Members").locator(".pager").count()).toBe(0);
});

test("the keyboard alone searches twice, opens a character and reads another episode's clues", async () => {
  const page = await openTab(url);
  await page.keyboard.type("/ivo\n");
  await arriveAt(page, "“ivo”");
  await page.keyboard.type("/mara\n");
  await arriveAt(page, "“mara”");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await arriveAt(page, "Mara Voss");
  for (let presses = 0; presses < 40 && (await focused(page)) !== "Episode"; presses++)
    await page.keyboard.press("Tab");
  for (const episode of ["Episode 2", "Episode 1"]) {
    await page.keyboard.press("ArrowUp");
    await eventually(() => textOf(page, "Clues in the text")).toContain(`${episode} says`);
    await drawn(page);
  }
});

import { readFileSync } from "node:fs";
import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { work } from "../support/archive.js";
import { drawn, launchChromium, visit } from "../support/browser.js";
import { dramatis, start } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
import { servedArchive } from "../support/serving.js";
import { SERIES, smallArchive } from "../support/small-archive.js";

const PATIENCE_MS = 120_000;
const MARKED_UP = `Pip <img src=x onerror="alert('&amp;')"> \\ O'Hara`;

const browser = await launchChromium();
afterAll(() => browser.close());
const archive = await servedArchive(smallArchive());
const url = await archive.serve();

/** A tab that fails its test if a script throws or opens a dialog, or if anything is asked of another host. */
async function openTab(options?: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on("console", (line) => /Content Security Policy|> attribute/.test(line.text()) && faults.push(line.text()));
  page.on("request", (request) => new URL(request.url()).hostname === "127.0.0.1" || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  return page;
}

const card = (page: Page, title: string) =>
  page.locator(".card", { has: page.getByRole("heading", { name: title, exact: true }) });

async function arriveAt(page: Page, title: string): Promise<void> {
  await page.getByRole("heading", { level: 1, name: title, exact: true }).waitFor();
  await drawn(page);
  expect(await page.locator("main :is(img, script)").count()).toBe(0);
}

const episode = (number: number) =>
  JSON.stringify({
    id: `e${number}`,
    series: SERIES,
    season: 1,
    episode: number,
    cast: [{ name: MARKED_UP, aliases: ["Pip"] }],
    text: readFileSync(`samples/series/Slackwater/S01E0${number}.txt`, "utf8"),
  });

test("an open page follows the engine, and every view shows a name with markup as typed", async ({ annotate }) => {
  const data = temporaryFolder();
  const files = temporaryFolder({ "first.jsonl": [1, 2, 3].map(episode).join("\n") });
  const { output } = start(["run", "--data", data, "--port=0", "--workers=1", "--encoder=tiny", "--round-seconds=2"]);
  const engine = await vi.waitUntil(() => /http:\/\/[\d.:]+/.exec(output.stderr)?.[0], PATIENCE_MS);
  const page = await openTab();
  await visit(page, engine);
  let loads = 0;
  page.on("load", () => loads++);
  expect(await page.textContent(".empty")).toMatch(/Nothing has been read\s+yet/);

  await dramatis("ingest", `${files}/first.jsonl`, "--kind", "script", "--data", data);
  await page.locator(".figures div", { hasText: /pairs in dialogue\s*[1-9]/ }).waitFor();
  const sent = performance.now();
  const headers = { "content-type": "application/json" };
  await fetch(`${engine}/api/documents?kind=script`, { method: "POST", headers, body: episode(4) });
  const arrival = card(page, "Just arrived").locator("li", { hasText: "Season 1, episode 4" });
  await arrival.locator(".leads a").first().waitFor();
  await annotate(`the episode and its personas showed after ${Math.round(performance.now() - sent)} ms`);

  await page.getByLabel("Series").selectOption(SERIES);
  await arriveAt(page, SERIES);
  await card(page, "Principal characters").getByRole("link", { name: MARKED_UP }).click();
  await arriveAt(page, MARKED_UP);
  expect(await page.title()).toBe(`${MARKED_UP} · dramatis`);
  await card(page, "The evidence").getByRole("link").first().click();
  await card(page, "The cast by persona").getByRole("link", { name: MARKED_UP }).first().waitFor();

  await page.locator(".bridge .chip").first().click();
  await card(page, "What they do").locator("li").first().waitFor();
  await page.getByRole("link", { name: "Personas", exact: true }).click();
  await arriveAt(page, "The kinds of character");

  await page.getByRole("link", { name: "Relations", exact: true }).click();
  await arriveAt(page, SERIES);
  expect(await card(page, "Who talks to whom").locator("svg").textContent()).toContain("Pip <img");
  await card(page, "Pairs").getByRole("link", { name: MARKED_UP }).first().click();
  await card(page, "Typical exchanges").getByText(MARKED_UP).first().waitFor();
  expect(await page.textContent("h1")).toContain(MARKED_UP);

  await page.getByRole("link", { name: "Pipeline", exact: true }).click();
  await card(page, "Throughput").locator("circle").first().waitFor();
  await card(page, "Training rounds").getByText("Version 1").waitFor();

  await page.getByRole("link", { name: "Try it" }).click();
  await page.getByRole("button", { name: "Use an example" }).click();
  await page.locator("#result li", { hasText: "Victor Sloane" }).locator(".chip").waitFor();

  await page.getByRole("searchbox").fill(`onerror="alert('&amp;')">`);
  await page.keyboard.press("Enter");
  await card(page, "Matches").getByRole("link", { name: MARKED_UP }).waitFor();
  expect(loads).toBe(0);
});

const addressOf = (view: string, values: Record<string, string> = {}) =>
  `${url}/#/${view}?${new URLSearchParams(values)}`;

test.each([
  ["overview", {}, "The Lighthouse Keeper"],
  ["overview", { series: SERIES }, "The cast through the series"],
  ["personas", {}, "smuggler"],
  ["persona", { persona: "0" }, "Agnes"],
  ["character", { scope: SERIES, character: "Mara" }, "From S1E10"],
  ["character", { scope: SERIES, character: "The Captain" }, "another name for Mara"],
  ["work", { kind: "summary", document: "keeper" }, "a gull"],
  ["relations", {}, "row, pull"],
  ["pair", { series: SERIES, subject: "Ivo", object: "Mara" }, "I <b>am</b> rowing."],
  ["pipeline", {}, "it is empty"],
  ["search", { text: "nobody at all" }, "No series, persona, work or character"],
  ["try", {}, "Whose story is this?"],
  ["character", { scope: SERIES, character: "Nobody" }, "There is no such character."],
  ["persona", { persona: "many" }, "Nothing is at this address"],
  ["nowhere", {}, "There is no such view."],
])("the address of %s %o opens by itself, and fits a narrow screen", async (view, values, text) => {
  const page = await openTab({ viewport: { width: 360, height: 700 } });
  await visit(page, addressOf(view, values));
  expect(await page.innerText("main")).toContain(text);
  expect(await page.innerText("main")).not.toMatch(/undefined|NaN|null/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("the keyboard alone finds a character and reads another episode's evidence", async () => {
  const page = await openTab();
  await visit(page, url);
  await page.keyboard.type("/mara\n");
  await arriveAt(page, "“mara”");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await arriveAt(page, "Mara");
  const menu = page.getByLabel("Episode", { exact: true });
  for (let presses = 0; presses < 20 && !(await menu.evaluate((it) => it.matches(":focus"))); presses++) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("ArrowDown");
  await card(page, "The evidence").getByRole("link", { name: "Episode 10" }).waitFor();
  await page.keyboard.press("ArrowUp");
  await card(page, "The evidence").getByRole("link", { name: "Episode 2" }).waitFor();
});

test("the colours follow the system's scheme", async () => {
  const page = await openTab();
  await visit(page, url);
  async function textIsLighterThanPaper(colorScheme: "light" | "dark") {
    await page.emulateMedia({ colorScheme });
    const { color, backgroundColor } = await page.evaluate(() => ({ ...getComputedStyle(document.body) }));
    return Number(/\d+/.exec(color)) > Number(/\d+/.exec(backgroundColor));
  }
  expect([await textIsLighterThanPaper("light"), await textIsLighterThanPaper("dark")]).toEqual([false, true]);
});

test("through an outage the view stays and says so, and afterwards it catches up", async () => {
  const page = await openTab();
  await visit(page, url);
  await page.context().setOffline(true);
  await archive.store([work("late", { title: "Late News" })]);
  await page.getByRole("status").getByText("Offline").waitFor();
  expect(await page.innerText("main")).toContain("The Lighthouse Keeper");
  await page.context().setOffline(false);
  await page.getByText("Late News").waitFor();
  expect(await page.getByRole("status").innerText()).toBe("Live");
});

test("a view that cannot be loaded says why, and loads by itself once it can", async () => {
  const page = await openTab();
  await visit(page, url);
  await page.route("**/api/personas?*", (route) => route.abort());
  await page.getByRole("link", { name: "Personas", exact: true }).click();
  expect(await page.getByRole("alert").innerText()).toContain("The server cannot be reached.");
  await page.unrouteAll();
  await arriveAt(page, "The kinds of character");
});

test("a server with a token asks for it, and then shows the shared address", async () => {
  const token = "0123456789abcdef";
  const page = await openTab();
  await visit(page, `${await archive.serve({ token })}/#/persona?persona=1`);
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await arriveAt(page, "smuggler");
});

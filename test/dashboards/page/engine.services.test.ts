import { readFileSync } from "node:fs";
import type { Route } from "playwright-core";
import { expect, test, vi } from "vitest";
import { dramatis, start } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";
import { SERIES } from "../../support/small-archive.js";
import { addressOf, arriveAt, card, eventually, focused, openTab, PATIENCE_MS, textOf } from "./tab.js";

const MARKED_UP = `Pip <img src=x onerror="alert('&amp;')"> \\ O'Hara`;

const script = (number: number) => readFileSync(`samples/series/Slackwater/S01E0${number}.txt`, "utf8");

const episode = (number: number) =>
  JSON.stringify({
    id: `e${number}`,
    series: SERIES,
    season: 1,
    episode: number,
    cast: [{ name: MARKED_UP, aliases: ["Pip"] }],
    text: script(number),
  });

async function startEngine(data: string, options: string[], env?: Record<string, string>) {
  const engine = start(["run", "--data", data, "--workers=1", ...options], env);
  const url = await vi.waitUntil(() => /http:\/\/[\d.:]+/.exec(engine.output.stderr)?.[0], PATIENCE_MS);
  return { ...engine, url };
}

test("an open page follows the engine, and every view shows a name with markup as typed", async ({ annotate }) => {
  const data = temporaryFolder();
  const files = temporaryFolder({ "first.jsonl": [1, 2, 3].map(episode).join("\n") });
  const { url } = await startEngine(data, ["--port=0"]);
  const page = await openTab(url);
  let loads = 0;
  page.on("load", () => loads++);
  expect(await page.textContent(".empty")).toMatch(/Nothing has been read\s+yet/);

  await dramatis("ingest", `${files}/first.jsonl`, "--kind", "script", "--data", data);
  await page.locator(".figures div", { hasText: /pairs\s*[1-9]/ }).waitFor();
  const sent = performance.now();
  const headers = { "content-type": "application/json" };
  await fetch(`${url}/api/documents?kind=script`, { method: "POST", headers, body: episode(4) });
  const arrival = card(page, "Just arrived").locator("li", { hasText: "Season 1, episode 4" });
  await arrival.locator(".leads a").first().waitFor();
  await annotate(`the episode and its cast showed after ${Math.round(performance.now() - sent)} ms`);

  await page.getByLabel("Series", { exact: true }).selectOption(SERIES);
  await arriveAt(page, SERIES);
  expect(await page.locator(".network").textContent()).toContain("Pip <img");
  await card(page, "The cast").getByRole("link", { name: MARKED_UP }).click();
  await arriveAt(page, MARKED_UP);
  expect(await page.title()).toBe(`${MARKED_UP} · dramatis`);
  await card(page, "Clues in the text").getByRole("link").first().click();
  await page.locator(":is(.members, .leads)").getByRole("link", { name: MARKED_UP }).first().waitFor();

  await page.locator(".bridge .chip").first().click();
  await card(page, "What they do").locator("li").first().waitFor();
  await page.getByRole("link", { name: "Personas", exact: true }).click();
  await arriveAt(page, "The kinds of character");

  await page.getByRole("link", { name: "Relations", exact: true }).click();
  await card(page, "Pairs").getByRole("link", { name: MARKED_UP }).first().click();
  await card(page, "Telling exchanges").getByText(MARKED_UP).first().waitFor();
  expect(await page.textContent("h1")).toContain(MARKED_UP);

  await page.getByRole("link", { name: "Pipeline", exact: true }).click();
  await card(page, "Throughput").locator("circle").first().waitFor();
  await arriveAt(page, "Up to date");

  await page.getByRole("searchbox").fill(`onerror="alert('&amp;')">`);
  await page.keyboard.press("Enter");
  await card(page, "Matches").getByRole("link", { name: MARKED_UP }).waitFor();
  expect(loads).toBe(0);
});

test("the pipeline tells an empty archive, a frozen engine, a stopped one and a new token apart", async () => {
  const data = temporaryFolder();
  const first = await startEngine(data, ["--port=0", "--roles=extract,sink,serve"]);
  const page = await openTab(addressOf(first.url, "pipeline"));
  await card(page, "Lag").locator("circle").first().waitFor();
  await arriveAt(page, "Waiting for documents");

  first.child.kill("SIGSTOP");
  await arriveAt(page, "Not answering");
  await page.getByRole("status").getByText("Offline").waitFor();
  first.child.kill("SIGCONT");
  await arriveAt(page, "Waiting for documents");

  first.child.kill("SIGTERM");
  await first.ended;
  await arriveAt(page, "Not answering");
  expect(await page.locator(".card").count()).toBe(0);

  const token = "0123456789abcdef";
  await startEngine(data, [`--port=${new URL(first.url).port}`, "--roles=sink,serve"], { DRAMATIS_TOKEN: token });
  await eventually(() => focused(page)).toBe("Token");
  await page.keyboard.type(`${token}\n`);
  await arriveAt(page, "Waiting for documents");
});

test("Try it knows a script, keeps its text, shows the latest answer and explains its limit", async () => {
  const { url } = await startEngine(temporaryFolder(), ["--port=0", "--roles=extract,personas,sink,serve"]);
  const page = await openTab(addressOf(url, "personas"));
  await page.locator(".card").first().waitFor();
  await page.getByRole("link", { name: "Try it" }).click();
  const box = page.getByRole("textbox");
  const answer = () => textOf(page, "Its characters");
  async function submit(text: string): Promise<void> {
    await box.fill(text);
    await page.getByRole("button", { name: "Find the personas" }).click();
  }

  const season = [1, 2, 3, 4, 5, 6].map(script).join("\n").repeat(5);
  expect(season.length).toBeGreaterThan(70_000);
  await submit(season);
  await eventually(answer).toMatch(/Read as a script\..*Pip.* \d+ turns/i);

  const held = new Promise<Route>((resolve) => void page.route("**/api/score?*", resolve, { times: 1 }));
  await submit("Olga Stray robs a bank. She shoots the guard and flees.");
  const older = await held;
  await page.getByRole("button", { name: "Use an example" }).click();
  await eventually(answer).toMatch(/Read as a plot summary\..*Victor Sloane/);
  await older.continue();
  await (await older.request().response())!.finished();

  await page.locator("#result .chip").first().click();
  await card(page, "Members").waitFor();
  await page.goBack();
  await arriveAt(page, "Whose story is this?");
  expect(await box.inputValue()).toMatch(/^Ida Brandt/);
  expect(await answer()).toContain("Victor Sloane");

  await submit("word ".repeat(100_001));
  await eventually(answer).toContain(
    "That is 500,005 characters, and the limit is 500,000. Paste one episode or one film.",
  );
});

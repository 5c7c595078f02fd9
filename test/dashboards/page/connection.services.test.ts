import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { keyOf } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { message, work } from "../../support/archive.js";
import { servedArchive } from "../../support/serving.js";
import { smallArchive } from "../../support/small-archive.js";
import { addressOf, arriveAt, card, eventually, focused, openTab, textOf } from "./tab.js";

const TOKEN = "0123456789abcdef";

const archive = await servedArchive(smallArchive());
const url = await archive.serve();
const lockedUrl = await archive.serve({ token: TOKEN });

async function enter(page: Page, token: string): Promise<void> {
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
}

test.each(["hunter2!", `"${TOKEN}"`, "fedcba9876543210", "пароль ✓"])(
  "the token %s is refused, and the form stays",
  async (wrong) => {
    const page = await openTab(addressOf(lockedUrl, "persona", { persona: "0" }));
    await enter(page, wrong);
    await page.getByRole("alert").getByText("That is not this server's token.").waitFor();
    await page.reload();
    await enter(page, TOKEN);
    await arriveAt(page, "Lifesaver");
  },
);

test("a view that asks the server for nothing still leads to the form", async () => {
  const page = await openTab(addressOf(lockedUrl, "try"));
  expect(await focused(page)).toBe("Token");
  await enter(page, TOKEN);
  await arriveAt(page, "Whose story is this?");
});

test("through an outage the view stays and says so, and afterwards it catches up", async () => {
  const page = await openTab(url);
  await page.route("**/api/**", (route) => route.abort());
  await archive.store([work("late", { title: "Late News" })]);
  await page.getByText("What is shown may be out of date.").waitFor();
  await page.getByRole("status").getByText("Offline").waitFor();
  expect(await page.innerText("main")).toContain("The Lighthouse Keeper");
  await page.unrouteAll();
  await page.getByText("Late News").waitFor();
  expect([await page.getByRole("status").innerText(), await page.innerText("#stale")]).toEqual(["Live", ""]);
});

test("a view that cannot be loaded says why, and loads by itself once it can", async () => {
  const page = await openTab(url);
  await page.route("**/api/personas?*", (route) => route.abort());
  await page.getByRole("link", { name: "Personas", exact: true }).click();
  expect(await page.getByRole("alert").innerText()).toContain("The server cannot be reached.");
  await page.unrouteAll();
  await arriveAt(page, "The kinds of character");
});

test("a request that fails during an update takes away the pipeline's verdict, until one succeeds", async () => {
  const page = await openTab(addressOf(url, "pipeline"));
  await page.route("**/api/backlog?*", (route) => route.fulfill({ status: 500, json: { error: "the server failed" } }));
  await arriveAt(page, "Not answering");
  await page.unrouteAll();
  await card(page, "Lag").waitFor();
});

test("a slow answer is waited for while the server answers others", async () => {
  const page = await openTab(url);
  await page.route("**/api/personas?*", (route) => setTimeout(18_000).then(() => route.continue()));
  await page.getByRole("link", { name: "Personas", exact: true }).click();
  await arriveAt(page, "The kinds of character");
});

test("dead letters that remain are listed, whichever page was open when others were removed", async () => {
  const names = Array.from({ length: 10 }, (_, index) => `torn ${index}`);
  const letter = { kind: "script", cause: "it is torn", topic: "scripts", partition: 0, offset: 0 };
  await archive.store(names.map((document) => message(topics.deadLetters, { ...letter, document })));
  const page = await openTab(addressOf(url, "pipeline"));
  const listed = () => card(page, "Dead letters").locator("li").count();
  await card(page, "Dead letters").getByRole("link", { name: "Next" }).click();
  await eventually(listed).toBe(3);
  await archive.store(names.slice(0, 4).map((document) => topics.deadLetters.tombstone(keyOf("script", document))));
  await page.getByText("7 unreadable").waitFor();
  expect(await listed()).toBe(7);
  expect(await textOf(page, "Dead letters")).not.toContain("There are none");
});

test("the line of a burst's lag comes back to zero", async () => {
  const page = await openTab(addressOf(url, "pipeline"));
  // The sink's lag rose and fell within one step.
  const heights = await card(page, "Lag")
    .locator("[aria-label=dot] circle")
    .evaluateAll((dots) =>
      dots.filter((dot) => dot.getAttribute("fill")!.endsWith(" 80)")).map((dot) => dot.getBoundingClientRect().y),
    );
  const zero = await card(page, "Lag")
    .locator("[aria-label='y-grid'] line")
    .first()
    .evaluate((line) => line.getBoundingClientRect().y);
  expect(zero - heights[0]!).toBeGreaterThan(100);
  expect(Math.abs(zero - heights.at(-1)!)).toBeLessThan(6);
});

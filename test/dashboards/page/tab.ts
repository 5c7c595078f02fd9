import type { BrowserContextOptions, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { drawn, launchChromium, launchFirefox, visit } from "../../support/browser.js";

export const PATIENCE_MS = 120_000;
export const PHONE = { viewport: { width: 360, height: 700 } };

export const IS_FIREFOX = process.env.DRAMATIS_TEST_BROWSER === "firefox";

const browser = await (IS_FIREFOX ? launchFirefox() : launchChromium());
afterAll(() => browser.close());

export const addressOf = (url: string, view: string, values: Record<string, string> = {}) =>
  `${url}/#/${view}?${new URLSearchParams(values)}`;

/** A tab that fails its test if a script throws or opens an alert, or if anything is asked of another host. */
export async function openTab(address: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on("console", (line) => /Content.Security.Policy|> attribute/.test(line.text()) && faults.push(line.text()));
  page.on(
    "request",
    (request) => /^(blob:)?http:\/\/127\.0\.0\.1:|^about:/.test(request.url()) || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await visit(page, address);
  return page;
}

export const card = (page: Page, title: string) =>
  page.locator(".card", { has: page.getByRole("heading", { name: title, exact: true }) });

/** What a card says, on one line. */
export const textOf = async (page: Page, title: string) => (await card(page, title).innerText()).replace(/\s+/g, " ");

export async function arriveAt(page: Page, title: string): Promise<void> {
  await page.getByRole("heading", { level: 1, name: title, exact: true }).waitFor();
  await drawn(page);
  expect(await page.locator("main :is(img, script)").count()).toBe(0);
}

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS / 2 });

export const focused = (page: Page) => page.evaluate(() => document.activeElement?.ariaLabel);

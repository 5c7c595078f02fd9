import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../runtime/package-files.js";
import { flagOf, variableOf } from "../runtime/settings/load.js";
import { settingShapes } from "../runtime/settings/schema.js";

const pages = ["", "docs", "models", "samples"].flatMap((folder) =>
  readdirSync(packageFile(folder), { recursive: folder !== "", encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => join(folder, file)),
);
const textOf = (page: string) => readFileSync(packageFile(page), "utf8");

const anchorsOf = (page: string) =>
  textOf(page)
    .match(/(?<=^#+ ).*/gm)!
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

test.each(pages)("the links of %s lead somewhere", (page) => {
  const broken = (textOf(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? []).filter((link) => {
    const [file, anchor] = link.split("#");
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(packageFile(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the manual names every setting", () => {
  const words = new Set(pages.flatMap((page) => textOf(page).match(/[\w-]+/g)));
  expect(Object.keys(settingShapes).filter((name) => !words.has(flagOf(name)) && !words.has(variableOf(name)))).toEqual(
    [],
  );
});

import { expect, test } from "vitest";
import { speakers, turns } from "./reading.js";

test("extensions in lower case are no part of a name", async () => {
  const text = "EXT. ROAD\n\nINES\nHalt.\n\nPAVEL (o.s.)\nWhy?\n\nINES (cont'd)\nToll.";
  expect(await speakers(text, "fountain")).toEqual(["INES", "PAVEL", "INES"]);
});

test("names may be accented, in another script or forced, but a Cyrillic sentence is no cue", async () => {
  const text = "RENÉE\nHalt.\n\nОЛЬГА\nWhy?\n\nОна ждёт\nу ворот.\n\n@MacLeod\nToll.";
  expect(await speakers(text, "fountain")).toEqual(["RENÉE", "ОЛЬГА", "MacLeod"]);
});

test("the title page, notes, boneyards, sections and emphasis are not spoken", async () => {
  const text = [
    "Title: Salt\nAuthor: Nobody",
    "# Act one",
    "INES\n(firmly)\n*Halt.* [[louder?]]\n  \nNow.",
    "/* ODA\nCut this.\n\nAnd this. */",
    "PAVEL ^\n~Never, never",
    "!BANG\nA door slams.",
    ".THE CELLAR",
    "CUT TO:",
    "ODA\nHere.",
  ].join("\n\n");
  expect(await turns(text, "fountain")).toEqual(["0 INES: Halt. Now.", "0 PAVEL: Never, never", "1 ODA: Here."]);
});

test("a Mc name needs no @, and a file with an empty line under every cue is still read", async () => {
  expect(await turns("McCOY\nHm.\n\nINES\nGo.", "fountain")).toEqual(["0 McCOY: Hm.", "0 INES: Go."]);
  const spaced = ["INT. YARD", "INES", "Go.", "PAVEL", "No.", "INES", "Yes."].join("\n\n");
  expect(await turns(spaced, "fountain")).toEqual(["0 INES: Go.", "0 PAVEL: No.", "0 INES: Yes."]);
});

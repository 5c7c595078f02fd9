import { describe, expect, it } from "vitest";
import { labelPersonas } from "../../../operators/personas/outputs/labels.js";

const ranked = (weights: Record<string, number>) => Object.entries(weights).map(([name, weight]) => ({ name, weight }));

describe("labels", () => {
  it("give a shared verb or noun to the persona that it marks most", () => {
    const verbs = [ranked({ kill: 2, rob: 1.5, flee: 1, hide: 0.5 }), ranked({ kill: 3, stab: 1 })];
    const nouns = [ranked({ killer: 2, thief: 1.5 }), ranked({ killer: 4 })];
    expect(labelPersonas(verbs, nouns)).toEqual(["rob, kill, flee (thief)", "kill, stab (killer)"]);
  });

  it("leave out a weak noun, and stay distinct when the verbs run out", () => {
    const verbs = [ranked({ sing: 2 }), ranked({ sing: 1 }), []];
    expect(labelPersonas(verbs, [ranked({ singer: 0.2 }), [], []])).toEqual(["sing", "persona 1, sing", "persona 2"]);
  });
});

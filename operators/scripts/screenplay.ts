import type { Element } from "./element.js";
import type { Line } from "./lines.js";

export const readScreenplay = (_lines: readonly Line[]): Element[] => [];

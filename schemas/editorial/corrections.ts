import { z } from "zod";
import { correctionShape } from "../correction.js";

const described = {
  correction: correctionShape.describe("with keys in place of any names that were given"),
  sentence: z.string().describe("what it says, in the names that people use"),
};

export const standingCorrectionShape = z.object({ ...described, time: z.iso.datetime() });

export type StandingCorrection = z.output<typeof standingCorrectionShape>;

export const receiptShape = z.object({ ...described, undo: z.boolean() });

export type Receipt = z.output<typeof receiptShape>;

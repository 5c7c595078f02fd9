import { availableParallelism } from "node:os";
import { z } from "zod";
import { integer, list } from "./values.js";

export const ROLE_NAMES = ["extract", "personas", "relations", "sink", "serve"] as const;

export type RoleName = (typeof ROLE_NAMES)[number];

export const commonSettings = {
  data: z.string().min(1).default("./dramatis-data").describe("the data folder"),
  logLevel: z.enum(["debug", "info", "warn", "error"]).default("info").describe("debug, info, warn or error"),
};

export const engineSettings = {
  roles: list(z.enum(ROLE_NAMES))
    .default([...ROLE_NAMES])
    .describe("the roles to run"),
};

export const extractSettings = {
  workers: integer(1, 256).default(Math.min(availableParallelism(), 8)).describe("threads that extract"),
  documentSeconds: integer(1).default(120).describe("how long one document may take before it is a dead letter"),
};

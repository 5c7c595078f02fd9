import { z } from "zod";
import { integer } from "./values.js";

export const USUAL_PORT = 8470;

export const serveSettings = {
  port: integer(0, 65535)
    .optional()
    .describe(`the port of the page and the API; 0 picks a free one (default: ${USUAL_PORT}, or a free one if taken)`),
  host: z
    .string()
    .min(1)
    .default("127.0.0.1")
    .describe("the address to listen on; any but loopback needs DRAMATIS_TOKEN"),
  healthPort: integer(1, 65535).optional().describe("a port for /healthz and /readyz, whatever the roles"),
  token: z
    .string()
    .regex(/^[\w.~+/-]{16,}=*$/, "expected 16 or more letters and digits, as from `openssl rand -hex 16`")
    .optional()
    .describe("the bearer token that the API asks for")
    .meta({ secret: true }),
};

import { z } from "zod";

const isBareUrl = (text: string) => !URL.canParse(text) || new URL(text).username + new URL(text).password === "";

export const analyticsSettings = {
  clickhouse: z
    .url({ protocol: /^https?$/, error: "expected a URL like http://localhost:8123" })
    .refine(isBareUrl, "give the user as --clickhouse-user and the password as DRAMATIS_CLICKHOUSE_PASSWORD")
    .optional()
    .describe("the URL of a ClickHouse server, in place of the one in the data folder"),
  clickhouseDatabase: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, "expected letters, digits and underscores")
    .default("dramatis")
    .describe("the ClickHouse database"),
  clickhouseUser: z.string().min(1).default("default").describe("the ClickHouse user"),
  clickhousePassword: z.string().optional().describe("that user's password").meta({ secret: true }),
};

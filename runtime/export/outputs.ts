export const EXPORTS = ["assignments", "characters", "profiles", "relations", "archetypes", "dead-letters"] as const;

export const EXPORT_FORMATS = ["jsonl", "csv", "graphml"] as const;

export type Export = (typeof EXPORTS)[number];

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

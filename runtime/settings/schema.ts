import { z } from "zod";
import { analyticsSettings } from "./analytics.js";
import { commonSettings, engineSettings, extractSettings } from "./engine.js";
import { kafkaSettings } from "./kafka.js";
import { personaSettings } from "./personas.js";
import { relationSettings } from "./relations.js";
import { serveSettings } from "./serve.js";

export const settingShapes = {
  ...commonSettings,
  ...engineSettings,
  ...extractSettings,
  ...personaSettings,
  ...relationSettings,
  ...kafkaSettings,
  ...analyticsSettings,
  ...serveSettings,
};

export const settingsSchema = z.strictObject(settingShapes);

export type Settings = z.output<typeof settingsSchema>;

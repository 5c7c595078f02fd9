import { type Settings, settingsSchema } from "../../runtime/settings/schema.js";

/** With no time budget, so that a busy machine takes as many steps as an idle one. */
export function settingsOf(chosen: Partial<Settings> = {}): Settings {
  const { DRAMATIS_NATIVE_TENSORFLOW: nativeTensorflow, DRAMATIS_ENCODER_CACHE: encoderCache } = process.env;
  return settingsSchema.parse({ nativeTensorflow, encoderCache, roundSeconds: 1e7, workers: 1, ...chosen });
}

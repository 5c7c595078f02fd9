import type { KafkaSettings } from "../../../settings/kafka.js";
import { type Framing, singleObjectFraming } from "./framing.js";

export async function framingOf(settings: KafkaSettings): Promise<Framing> {
  if (!settings.schemaRegistry) return singleObjectFraming;
  const { RegistryFraming } = await import("./registry-framing.js");
  return new RegistryFraming(settings);
}

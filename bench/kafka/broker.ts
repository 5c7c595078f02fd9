import { Brokers } from "../../test/cluster/brokers.js";

/** Gives `work` the address of a new broker, which is stopped afterwards. */
export async function withBroker<Result>(work: (kafka: string) => Promise<Result>): Promise<Result> {
  const brokers = await Brokers.start(1);
  return work(brokers.addresses.join()).finally(() => brokers.stop());
}

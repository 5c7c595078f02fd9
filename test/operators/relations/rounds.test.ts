import { expect, test, vi } from "vitest";
import { shippedModel } from "../../../runtime/relations/shipped-model.js";
import { added, extracted, RelationRole } from "./relation-role.js";

/** In this archive, unlike in films, it is brothers who shoot at each other and friends who dance. */
async function oddArchive(): Promise<RelationRole> {
  const text = `Tom meets his brother Ben. Tom shoots Ben. Ben attacks Tom. Tom threatens Ben.
    Anna meets her friend Victor. Anna dances with Victor. Victor kisses Anna. Anna visits Victor.`;
  const plot = await extracted("summary", { id: "plot", text });
  const role = new RelationRole();
  await role.answer(added(...Array.from({ length: 70 }, (_, index) => ({ ...plot, document: `plot${index}` }))));
  return role;
}

test("a round learns an archive's stated ties, and is promoted for its score on held-out works", async () => {
  const role = await oddArchive();
  await role.answer([], { finishing: true });
  const [, after, before] = /^promoted: .* score (\S+) against (\S+)$/.exec(role.status.details.lastRound)!.map(Number);
  expect(after).toBeGreaterThan(1.5 * before);
  expect(new Set(role.records.map(({ modelVersion }) => modelVersion))).toEqual(new Set([2]));
});

test("a model that is no better is not promoted, and the same archive is not tried again", async () => {
  const role = await oddArchive();
  const checkpoint = (role.ports.checkpoints as any).saveKinds(shippedModel().weights);
  const fit = vi.spyOn(role.ports.trainer, "fitKinds").mockResolvedValue({ checkpoint, steps: 1, loss: 1, seconds: 1 });
  await role.answer([], { finishing: true });
  expect(role.status).toMatchObject({
    modelVersion: 1,
    details: { lastRound: expect.stringMatching(/^not promoted/) },
  });
  await role.restart().answer([], { finishing: true });
  expect(fit).toHaveBeenCalledTimes(1);
});

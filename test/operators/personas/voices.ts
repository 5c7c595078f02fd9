import type { Extraction } from "../../../schemas/records.js";
import { extraction, randomFrom } from "./planted.js";

const linesOf = (text: string) => text.split("\n").map((line) => line.trim());

const VOICES = {
  captain: linesOf(`Report. What is our position, Lieutenant?
    All hands to your stations. Set a course for the harbour, full speed.
    I want a full report in one hour. Keep me informed.
    That is an order. I am responsible for this ship and her crew.
    Very well. Prepare the boats, and signal the fleet.
    Hold your fire. We will proceed on my command.
    I need options, and I need them now. Assemble the senior officers.
    Understood. Maintain our course. You have the bridge.`),
  fool: linesOf(`Whoa! Hey, you guys, check it out! I found a sandwich!
    Oh, man, that is so cool! Wait, what? I don't get it.
    Uh, yeah, I totally ate it. Was that, like, bad?
    Dude! This is the best day ever! Woo!
    Hey, buddy! Wanna see me put a whole pizza in my mouth?
    Oops. Uh-oh. Heh. I think I broke it, guys!
    Aw, come on! It's gonna be awesome! Yay!
    Ooh! Ooh! I know! No, wait. I forgot. Huh?`),
  tyrant: linesOf(`You will kneel before me, or you will die.
    Fools! Bring them to me. I shall destroy them all.
    Kill the prisoners. Let their people learn what it is to defy me.
    Your weakness disgusts me. Do not fail me again.
    Soon the whole world will be mine, and none shall stand against my power.
    Silence! You dare speak to me of mercy?
    Burn the village. I want them to suffer.
    There is no escape. You belong to me now.`),
  engineer: linesOf(`The readings indicate a fluctuation in the primary power system.
    If we increase the frequency by twelve percent, the field should stabilise.
    According to my analysis, the signal is some kind of natural radiation.
    It is possible, in theory, but the energy required would be enormous.
    I am running a diagnostic. The data should be ready in 20 minutes.
    The cells are dividing at an extraordinary rate. It appears to be genetic.
    Interesting. The computer shows no trace of the chemical in the sample.
    The pressure is within normal levels, which means the problem is in the core.`),
};

export type Voice = keyof typeof VOICES;

/** An episode in which each speaker has some lines of their voice. */
export function spokenEpisode(number: number, cast: Record<string, Voice>, series = "harbour", lines = 12): Extraction {
  const random = randomFrom(7919 * number);
  const turns = Array.from({ length: lines }, (_, scene) =>
    Object.entries(cast).map(([speaker, voice]) => ({ speaker, text: VOICES[voice][random(8)]!, scene })),
  ).flat();
  const characters = Object.keys(cast).map((name) => ({ name, speaks: true }));
  return extraction(`${series}-${number}`, characters, { kind: "script", series, episode: number, turns });
}

/** Tuples are written as `agent:kill`, or as a bare verb for the agent's role. */
export const described = (name: string, tuples: string, fields: object = {}) => ({
  name,
  ...fields,
  tuples: tuples.split(" ").map((written) => {
    const [word, role = "agent"] = written.split(":").reverse();
    return { role, word, sentence: 0, start: 0, end: 1 };
  }),
});

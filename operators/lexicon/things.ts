import { wordSet } from "./word-lists.js";

/** Nouns for places, vessels, firms, works and times. A name that ends in one, or is called one, is no person's. */
export const thingNouns = wordSet(`city town village county state states country kingdom empire republic nation island
  islands isle planet moon galaxy system sector colony world earth valley mountain mountains river creek lake bay sea
  ocean beach coast canyon desert forest falls springs heights harbor harbour port point cove street avenue road
  boulevard square bridge highway station airport base camp fort castle palace manor mansion estate ranch farm house
  tower building hotel motel inn cafe restaurant bar saloon club nightclub casino theater theatre museum library
  hospital clinic asylum prison penitentiary school high academy college university institute church temple abbey
  center centre factory mine bank store shop market company corporation corp inc ltd co firm industries enterprises
  holdings shipping marine mining oil motors electric pharmaceuticals group studio studios records pictures airlines agency bureau department office ministry council committee society
  association organization organisation foundation union league party federation alliance order army navy force
  forces corps fleet squad division regiment unit team band gang tribe clan family brothers sisters ship starship
  vessel boat yacht freighter liner submarine spaceship spacecraft shuttle cruiser train express car war revolution
  battle project operation program programme festival show film movie novel book song magazine newspaper times news
  day eve night year game games cup award prize act drug virus territory province district region suburb capital chapter part esq`);

/** Those of `thingNouns` that make a person's name after a given name: Veronica Lake, but Lincoln Center. */
export const thingSurnames = wordSet(
  "moon lake forest street castle house temple church abbey day eve bridge tower camp",
);

export const thingPrefixes = wordSet(
  "uss hms ss mount mt lake fort cape port camp operation project planet new san los",
);

export const calendarWords = wordSet(`january february march july september october november december monday tuesday
  wednesday thursday friday saturday sunday christmas easter halloween thanksgiving god`);

/** Firms and forces that act in stories as people do, with no word in their names to give them away. */
export const organisations =
  wordSet(`microsoft google facebook youtube twitter netflix sony nintendo boeing toyota pepsi
  cocacola walmart starbucks paramount hollywood broadway interpol mossad gestapo luftwaffe taliban mafia yakuza
  congress parliament pentagon kremlin nasa nato starfleet harvard yale princeton stanford`);

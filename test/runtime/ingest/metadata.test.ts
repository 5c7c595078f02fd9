import { expect, test } from "vitest";
import { dateIn } from "../../../runtime/ingest/metadata/dates.js";
import { metadataOfFile } from "../../../runtime/ingest/metadata/metadata.js";

const episode = { series: "Salt Road", season: 2, episode: 5 };

test.each([
  ["/tv/Salt Road/Season 2/S02E05.txt", episode],
  ["/tv/Salt Road/Season 2/05 The Gate.txt", episode],
  ["/tv/Salt Road/S2/Episode 5.txt", episode],
  ["/tv/Salt Road Season 2/e05.txt", episode],
  ["/tv/Salt Road/2x05.txt", episode],
  ["/tv/Salt.Road.S02E05.720p.srt", episode],
  ["/tv/Salt_Road_2x05_-_The_Gate.pdf", { ...episode, title: "The Gate" }],
  ["/tv/Salt Road/2_05.txt", episode],
  ["/tv/Salt Road/02-05.txt", episode],
  ["/tv/Salt Road-2_5.txt", episode],
  ["/tv/Salt Road - 2.05 - The Gate.txt", { ...episode, title: "The Gate" }],
  ["/films/12-05-1994.txt", {}],
  ["/films/3_10 to Yuma.txt", {}],
  ["/films/Draft 2.05.txt", {}],
  ["/films/Room 1920x1080.txt", {}],
  ["/films/Apollo 13.txt", {}],
])("reads the name %s", (path, expected) => {
  expect(metadataOfFile(path)).toEqual(expected);
});

test.each([
  ["Series: Salt Road\nSeason: 2\nEpisode: 5\nINES: Go.", episode],
  ["Show: Salt Road\nEpisode: 2.05", episode],
  ["Show: Salt Road\nEpisode: S02E05\nAirdate: May 3, 1994", { ...episode, released: "1994-05-03" }],
  ["SERIES: Salt Road\nSEASON: Two\nEPISODE: 5 - The Gate", { ...episode, title: "The Gate" }],
  ["Series: Salt Road\nSeason: 2   Episode: 5", episode],
  ["Series: Salt Road\nSeason 2, Episode 5", episode],
  ["Series: 2\nTitle:\n    _The Gate_", { season: 2, title: "The Gate" }],
])("reads the header %j", (text, expected) => {
  expect(metadataOfFile("/tv/a.txt", text)).toMatchObject(expected);
});

test("a running number in the header does not displace the name's episode", () => {
  expect(metadataOfFile("/tv/Salt Road/s02e05.txt", "Episode Number: 205")).toEqual(episode);
});

test.each([
  ["3 May, 1994", "1994-05-03"],
  ["1994/5/3", "1994-05-03"],
  ["03/05/1994", "1994"],
  ["23.05.1994", "1994-05-23"],
  ["5/23/1994", "1994-05-23"],
  ["34477", "1994-05-23"],
  ["03.05.1994", "1994-05-03"],
  ["19940503", "1994-05-03"],
  ["1994-00-00", "1994"],
  ["unknown", undefined],
])("the date %s is %s", (text, date) => {
  expect(dateIn(text)).toBe(date);
});

test("a sentence that cites an episode does not number its file", () => {
  expect(metadataOfFile("/tv/a.txt", "Ines runs the 4x100 relay and then goes\nhome.")).toEqual({});
});

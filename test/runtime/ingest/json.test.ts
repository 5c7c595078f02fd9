import { describe, expect, test } from "vitest";
import { dialogueIn, outline, read } from "./ingesting.js";

const SPEECHES = [
  ["Ines", "Halt."],
  ["Pavel", "Why?"],
  ["Ines", "Toll."],
] as const;
const GATE = "Ines: Halt. Pavel: Why? Ines: Toll.";
const NUMBERED = "Speaker 0: Halt. Speaker 1: Why? Speaker 0: Toll.";
const PROSE = "Ines guards a gate. Pavel tries to pass.";

const each = (write: (name: string, words: string, n: number) => object) =>
  SPEECHES.map(([name, words], n) => write(name, words, n));
const lines = (records: object[]) => records.map((record) => JSON.stringify(record)).join("\n");
const plain = each((speaker, text) => ({ speaker, text }));
const timed = each((speaker, text, start) => ({ id: start, start, end: start + 1, text: ` ${text}`, speaker }));

describe("speeches", () => {
  test.each([
    ["a list with ids", each((character, text, id) => ({ id, character, text })), `a = ${GATE}`],
    ["a list of names and lines", each((name, line) => ({ name, line })), `a = ${GATE}`],
    [
      "WhisperX",
      { text: "Halt. Why? Toll.", segments: timed.map((s) => ({ ...s, words: [s] })), word_segments: timed },
      `a = ${GATE}`,
    ],
    [
      "ElevenLabs",
      {
        text: "Go on. No.",
        words: ["Go", " ", "on.", "No."].map((text, start) => ({
          text,
          start,
          speaker_id: start < 3 ? "Ines" : "Pavel",
        })),
      },
      "a = Ines: Go on. Pavel: No.",
    ],
    ["AssemblyAI", { id: "x1", text: "Halt. Why? Toll.", words: timed, utterances: timed }, `x1 = ${GATE}`],
    [
      "Deepgram",
      { results: { utterances: each((_, transcript, n) => ({ start: n, transcript, speaker: n % 2 })) } },
      `a = ${NUMBERED}`,
    ],
    [
      "Amazon",
      { results: { audio_segments: each((speaker_label, transcript) => ({ speaker_label, transcript })) } },
      `a = ${GATE}`,
    ],
    [
      "Rev",
      { monologues: each((_, value, n) => ({ speaker: n % 2, elements: [{ type: "text", value }] })) },
      `a = ${NUMBERED}`,
    ],
    [
      "a podcast's transcript",
      { segments: each((speaker, body, startTime) => ({ speaker, body, startTime })) },
      `a = ${GATE}`,
    ],
    ["an episode", { show: "Salt", season: 2, episode: 5, lines: plain }, `Salt/s02e05 = ${GATE}`],
    [
      "scenes of episodes",
      {
        episodes: [
          {
            episode_id: "s02_e05",
            scenes: [{ utterances: each((name, transcript) => ({ speakers: [name], transcript })) }],
          },
        ],
      },
      `a/s02e05 = ${GATE}`,
    ],
  ])("as %s are one script", async (_, value, expected) => {
    expect(await dialogueIn({ "a.json": JSON.stringify(value, null, 1) })).toEqual([expected]);
  });

  test("in JSON Lines, or under their episodes' names, are split into episodes", async () => {
    const episodes = [1, 2].flatMap((episode) => each((character, text) => ({ season: 1, episode, character, text })));
    expect(
      await dialogueIn({ "a.jsonl": lines(episodes), "b.json": JSON.stringify({ S01E01: plain, S01E02: plain }) }),
    ).toEqual(["a/s01e01", "a/s01e02", "b/s01e01", "b/s01e02"].map((id) => `${id} = ${GATE}`));
  });

  test.each([
    ["a.json", JSON.stringify({ id: 1, text: "Halt.", segments: [{ start: 0, text: "Halt." }] }), /name no speakers/],
    ["a.jsonl", `${lines(plain)}\n{"speaker": `, /^refused: line 4: it is not valid JSON/],
  ])("that have no speakers or are cut short are refused (%#)", async (name, text, cause) => {
    expect(outline(await read({ [name]: text }))).toEqual([expect.stringMatching(cause)]);
  });

  test("are not seen in documents that have a name, characters or quotations", async () => {
    const records = [1, 2].map((id) => ({ id, name: `Gate ${id}`, characters: ["Ines"], quotes: plain, text: PROSE }));
    expect(outline(await read({ "a.jsonl": lines(records) }))).toEqual(["summary 1", "summary 2"]);
  });
});

describe("a catalogue", () => {
  const maze = { id: 71, name: "The Gate", season: 2, number: 5, airdate: "1994-05-03", summary: `<p>${PROSE}</p>` };
  const tmdb = {
    id: 71,
    name: "The Gate",
    season_number: 2,
    episode_number: 5,
    air_date: "1994-05-03",
    overview: PROSE,
  };
  const episode = { id: "71", title: "The Gate", series: "Salt Road", season: 2, episode: 5, released: "1994-05-03" };
  const film = { title: "The Gate", series: null, released: "1994-05-03", genres: ["Drama"], text: PROSE };
  const omdb = { Title: "The Gate", Year: "1994", Released: "03 May 1994", Genre: "Drama", Plot: PROSE, imdbID: "tt1" };

  test.each([
    ["TVMaze's episodes", [{ ...maze, _links: { show: { name: "Salt Road" } } }], episode],
    [
      "TVMaze's older episodes",
      [{ ...maze, url: "https://www.tvmaze.com/episodes/71/salt-road-2x05-the-gate" }],
      episode,
    ],
    [
      "TVMaze's schedule",
      [{ ...maze, show: { name: "Salt Road", genres: ["Drama"] } }],
      { ...episode, genres: ["Drama"] },
    ],
    [
      "TVMaze's show",
      {
        id: 3,
        name: "Salt Road",
        summary: "A show.",
        _embedded: { episodes: [maze], cast: [{ person: { gender: "Female" }, character: { name: "Ines Orr" } }] },
      },
      { ...episode, cast: [{ name: "Ines Orr", gender: "F" }] },
    ],
    ["TMDB's series", { id: 3, name: "Salt Road", overview: "A show.", "season/2": { episodes: [tmdb] } }, episode],
    ["TMDB's season", { id: 9, name: "Season 2", season_number: 2, overview: "", episodes: [tmdb] }, episode],
    [
      "TMDB's results",
      {
        page: 1,
        results: [{ id: 1, title: "The Gate", release_date: "1994-05-03", genre_ids: [18], overview: PROSE }],
      },
      film,
    ],
    [
      "TMDB's film",
      {
        id: 1,
        title: "The Gate",
        overview: PROSE,
        genres: [{ id: 18, name: "Drama" }],
        credits: { cast: [{ name: "An Actor", character: "Ines / The Warden", gender: 1 }, { character: "Self" }] },
      },
      { genres: ["Drama"], cast: [{ name: "Ines", aliases: ["The Warden"], gender: "F" }] },
    ],
    ["OMDb's film", omdb, { ...film, id: "tt1" }],
    ["OMDb's gaps", { ...omdb, Released: "N/A", Genre: "N/A" }, { released: "1994", genres: [] }],
  ])("of %s keeps its metadata", async (_, value, document) => {
    expect(await read({ "Salt Road.json": JSON.stringify(value) })).toMatchObject([{ kind: "summary", document }]);
  });

  test("of TVMaze's as a table keeps its numbers", async () => {
    const table = `id,name,season,number,airdate,summary\n71,The Gate,2,5,1994-05-03,${PROSE}`;
    expect(await read({ "a.csv": table }, { series: "Salt Road" })).toMatchObject([{ document: episode }]);
  });

  test("tells of a work with no summary and of a service's error", async () => {
    const records = [
      { ...maze, summary: null },
      { ...omdb, Plot: "N/A" },
      { Response: "False", Error: "Movie not found!" },
    ];
    expect(outline(await read({ "a.jsonl": lines(records) }))).toEqual([
      "skipped: it has no summary",
      "skipped: it has no summary",
      expect.stringMatching(/^refused: .*Movie not found/),
    ]);
  });
});

test("no scene is lost for being short, mostly action or written as lists of lines", async () => {
  const scenes = [
    { lines: each((name, text) => ({ name, text })) },
    { lines: [{ name: "Pavel", text: "Never." }] },
    { lines: [{ note: "Rain." }, { note: "Wind." }, { name: "Ines", text: ["Pay", "now."] }] },
  ];
  expect(await dialogueIn({ "a.json": JSON.stringify({ scenes }) })).toEqual([
    `a = ${GATE} Pavel: Never. Ines: Pay now.`,
  ]);
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../support/folders.js";
import { read, turns } from "./reading.js";

test("Final Draft joins styled runs, keeps numbers as text and reads dual dialogue but not the title page", async () => {
  const speech = (name: string, text: string) =>
    `<Paragraph Type="Character">${name}</Paragraph><Paragraph Type="Dialogue">${text}</Paragraph>`;
  const text = `<?xml version="1.0"?><FinalDraft><Content>
    ${speech("<Text>AUNT </Text><Text Style='Bold'>ODA</Text><Text> (V.O.)</Text>", "<Text>Salt &amp; </Text><Text>more.</Text>")}
    <Paragraph><DualDialogue>${speech("<Text>INES</Text>", "<Text>007</Text>")}${speech("<Text>PAVEL</Text>", "<Text>No.</Text>")}</DualDialogue></Paragraph>
    </Content><TitlePage><Content>${speech("<Text>WRITER</Text>", "<Text>Mine.</Text>")}</Content></TitlePage></FinalDraft>`;
  expect(await turns(text, "fdx")).toEqual(["0 AUNT ODA: Salt & more.", "0 INES: 007", "0 PAVEL: No."]);
});

test("TEI spells out abbreviated and missing labels, and keeps directions and notes out of speech", async () => {
  const text = `<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><listPerson>
    <person xml:id="p"><persName>Pavel</persName></person></listPerson></teiHeader><text><body>
    <div><head>One</head><sp><speaker>Ines.</speaker><l>Who goes</l><stage>She peers.</stage><l>there<note>Or here.</note></l></sp>
    <sp who="#p"><speaker>Pav.</speaker><p>A <hi>fr</hi>iend.</p></sp></div>
    <div><sp who="#p"><p>Still (I swear) a friend.</p></sp></div></body></text></TEI>`;
  expect(await turns(text, "tei")).toEqual([
    "0 Ines: Who goes there",
    "0 Pavel: A friend.",
    "1 Pavel: Still I swear a friend.",
  ]);
});

test("an entity is never fetched from another file", async () => {
  const outside = join(temporaryFolder({ "outside.txt": "OUTSIDE" }), "outside.txt");
  const text = `<!DOCTYPE TEI [<!ENTITY x SYSTEM "file://${outside}">]><TEI><sp><speaker>A</speaker><p>&x;</p></sp></TEI>`;
  await expect(read(text, "tei")).rejects.toThrow(/entity isn't defined: &x;/);
});

test.each([
  ["<TEI><sp></TEI>", /not well-formed XML.*line 1/],
  ["<rss></rss>", /root element is <rss>/],
  ["<TEI>".repeat(101) + "</TEI>".repeat(101), /nested past the limit of 100/],
  ["<TEI>".repeat(100_000), /nested past the limit of 100/],
])("refuses XML that is broken, foreign or too deep (%#)", async (text, cause) => {
  await expect(read(text, "xml")).rejects.toThrow(cause);
});

test("TEI's older entities, broken words, expansions and directions in a label are read as printed", async () => {
  const text = `<!DOCTYPE TEI.2 SYSTEM "tei2.dtd"><TEI.2>
    <sp who="#r"><speaker>REN&Eacute;E, <stage>rising</stage>.</speaker><l>Ne<lb break="no"/>ver&mdash;</l></sp>
    <sp><speaker>ODA</speaker><p><choice><abbr>Mr</abbr><expan>Mister</expan></choice>?</p></sp>
    <sp who="#r"><speaker>RENÉE seule.</speaker><p>No.</p></sp></TEI.2>`;
  expect(await turns(text, "tei")).toEqual(["0 RENÉE: Never—", "0 ODA: Mister?", "0 RENÉE: No."]);
});

test("a group, and several who speak together, have the names of the list of persons", async () => {
  const list =
    '<person xml:id="i"><persName>Ines</persName></person><personGrp xml:id="g"><name>Guards</name></personGrp>';
  const sp = (who: string, label: string) => `<sp who="${who}"><speaker>${label}</speaker><p>Go.</p></sp>`;
  const text = `<TEI><teiHeader>${list}</teiHeader><text>${sp("#g", "Gua.")}<div>${sp("#i #g", "In. &amp; Gua.")}</div></text></TEI>`;
  expect((await read(text)).turns.map(({ speaker }) => speaker)).toEqual(["Guards", "Ines", "Guards"]);
});

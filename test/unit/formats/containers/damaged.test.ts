import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aWebp, aZip, backyardParts, exifWith, workbookParts } from '../../../support/containers';
import { aCard, aPng, asBytes, base64, readFile, refusalOfFile } from '../book-files';
import { expectRefusedOrValid, mangled } from '../damage';

const RUNS = { seed: 16, numRuns: 50 };

const loreItems = [{ key: 'weir, dam', value: '{character} minds it.' }];
const ARCHIVES = {
  'Backyard archive': backyardParts(loreItems),
  workbook: workbookParts(
    {
      Lore: [
        ['Keys', 'Content', 'Order'],
        [{ xml: '<c r="A2" s="0"><v>45352</v></c><c t="s"><v>0</v></c>' }, 5],
      ],
    },
    {
      strings: '<si><t>It holds.</t></si>',
      styles:
        '<numFmts><numFmt numFmtId="164" formatCode="[$-409]d\\ mmm;@"/></numFmts><cellXfs><xf numFmtId="164"/></cellXfs>',
    },
  ),
  vault: {
    'Fen/Weir.md':
      '---\nkeys: [weir, "dam"]\ntags:\n  - a\norder: 5\nposition: "@D:2 user"\n---\n[[Odo|He]] %%no%% minds it.',
    'Fen/人/Odo.md': '---\naliases: {a: b}\n---\nOld.',
  },
};
const FILES = {
  'Backyard picture': aPng(['eXIf', exifWith(base64({ character: { loreItems } }))]),
  'WebP card': aWebp(exifWith(aCard({}))),
  'WebP card of bytes': aWebp(exifWith([...asBytes(aCard({}))].join(), { order: 'LE' })),
  ...Object.fromEntries(Object.entries(ARCHIVES).map(([name, parts]) => [name, aZip(parts)])),
};

test.each(Object.entries(FILES))('a %s is read when whole, and refused when cut off', async (_, bytes) => {
  expect((await readFile(bytes)).book.entries).not.toEqual([]);
  const cut = fc.noBias(fc.nat(bytes.length - 1)).map((length) => bytes.subarray(0, length));
  await fc.assert(
    fc.asyncProperty(cut, async (file) => void (await refusalOfFile(file))),
    RUNS,
  );
});

test('a cut-off workbook is not called a ZIP archive', async () => {
  const { message } = await refusalOfFile(FILES.workbook.subarray(0, -40));
  expect(message).toBe('The file is damaged or cut off, and cannot be unpacked.');
});

test.each(Object.entries(FILES))('a mangled %s is refused or gives a valid book', (_, bytes) =>
  fc.assert(fc.asyncProperty(mangled(bytes), expectRefusedOrValid), RUNS),
);

// An archive's checksums stop nearly all damage before a reader sees it, so here the damage is done before packing.
test.each(Object.entries(ARCHIVES))(
  'a sound %s with a mangled file inside is refused or gives a valid book',
  (_, parts) => {
    const archives = Object.entries(parts).map(([name, part]) =>
      mangled(asBytes(part)).map((bytes) => aZip({ ...parts, [name]: bytes })),
    );
    return fc.assert(fc.asyncProperty(fc.oneof(...archives), expectRefusedOrValid), RUNS);
  },
);

test.each(['xl/worksheets/0.xml', 'xl/sharedStrings.xml'])(
  'a workbook whose %s is cut off is refused, not shortened',
  (name) => {
    const xml = ARCHIVES.workbook[name];
    const cut = fc.nat(xml.length - 2).map((length) => aZip({ ...ARCHIVES.workbook, [name]: xml.slice(0, length) }));
    return fc.assert(
      fc.asyncProperty(cut, async (file) => void (await refusalOfFile(file))),
      { ...RUNS, numRuns: 20 },
    );
  },
);

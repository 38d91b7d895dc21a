// A damaged document is read, or refused with a reason. What is read must hold together.

import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { Extractor } from '../../src/formats/extractor.js';
import { runs } from '../core/indexed.js';
import { docx, paragraph, wordTable, xlsx, zip } from '../support/documents.js';
import * as make from '../support/packages.js';

const extractor = new Extractor();
afterAll(() => extractor.close());

const ROWS = [make.odfRow([make.odfCell('a', 't:number-rows-spanned="2"'), 'b'], 2), make.odfRow(['c'])];
const HTML = '<h1>A &amp;\nb</h1><pre>c\n\nd</pre><table><tr><td>e<td>f</table><script>g</script><img alt="h">';
const SAMPLES = {
  docx: docx([paragraph('a', 'Heading1'), wordTable([['b', 'c']])]),
  xlsx: xlsx({ S: [['a', 1], ['b']] }, { merges: ['A1:A2'] }),
  pptx: make.pptx([{ shapes: [make.shape('a', 'title'), make.slideTable([[['b', 'rowSpan="2"']]])], notes: 'c' }]),
  odt: make.odt(`<x:h>a</x:h><x:p>b<x:note><x:p>c</x:p></x:note></x:p><t:table>${ROWS.join('')}</t:table>`),
  ods: make.ods({ S: ROWS, T: [] }),
  epub: make.epub({ 'a.xhtml': HTML, 'b.xhtml': '<p>i</p>' }, { titles: { 'b.xhtml': 'j' } }),
  html: Buffer.from(HTML),
  eml: Buffer.from(
    [
      'Subject: a',
      ...make.multipart('mixed', [
        ['Content-Type: text/html', 'Content-Transfer-Encoding: base64', '', ...make.base64Lines(HTML)],
        ['Content-Transfer-Encoding: quoted-printable', '', 'b=', '=0Ac=0D'],
      ]),
    ].join('\n'),
  ),
  ipynb: Buffer.from(
    make.notebook([
      { cell_type: 'markdown', source: ['# a\n', 'b'] },
      { cell_type: 'code', outputs: [{ text: 'c\r' }], source: 'd' },
    ]),
  ),
};

const PIECES = ['', '<', '>', '"', '\n', '\r', '&#13;', '&#10;', '\\r', '-1', '9', '\0', 'é', '</', '='];
const damage = fc.record({
  inPart: fc.option(fc.nat(), { freq: 4 }),
  at: fc.nat(),
  lost: fc.constantFrom(0, 0, 1, 7, 10_000),
  piece: fc.constantFrom(...PIECES),
});

/** Damage to an archive's bytes mostly ends at its checksums, so most of it goes into a part. */
function damaged(bytes, { inPart, at, lost, piece }) {
  if (inPart === null || !bytes.toString('latin1').startsWith('PK')) {
    const place = at % bytes.length;
    return Buffer.concat([bytes.subarray(0, place), Buffer.from(piece), bytes.subarray(place + lost)]);
  }
  const parts = unzipSync(bytes);
  const name = Object.keys(parts)[inPart % Object.keys(parts).length];
  return zip({ ...parts, [name]: damaged(Buffer.from(parts[name]), { inPart: null, at, lost, piece }) });
}

test.each(Object.entries(SAMPLES))('a damaged %s is read or refused', async (format, sample) => {
  expect((await extractor.extract(format, sample)).text).toMatch(/a/i);
  const holds = async (harm) => {
    const bytes = damaged(sample, harm);
    const document = await extractor.extract(format, bytes).catch((error) => {
      expect(error).toMatchObject({ code: expect.stringMatching(/unreadable|too_large/) });
      expect(error.message).not.toMatch(/undefined|is not a function|reader failed/);
    });
    if (!document) return;
    const { text, headings, parts, tables = [], merges = [], sourceLines } = document;
    const count = text.split('\n').length;
    expect(text).not.toContain('\r');
    const named = [...[...headings, ...parts].map(({ line }) => line), ...[...tables, ...merges].map(({ end }) => end)];
    expect(named.filter((line) => !(line >= 1 && line <= count))).toEqual([]);
    if (!sourceLines || text === '') return;
    const ownCount = bytes.toString().split(/\r\n?|\n/).length;
    expect(sourceLines).toHaveLength(count);
    expect(sourceLines.filter((line) => !(line >= 1 && line <= ownCount))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(damage, holds), runs(40));
});

import { constants, deflateRawSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { LineBuffer } from '../../src/formats/extraction/line-buffer.js';
import { Extractor } from '../../src/formats/extractor.js';
import { LIMITS } from '../../src/support/limits.js';
import { docx, paragraph, pdf, xlsx, zip } from '../support/documents.js';
import { epub, odfCell, odfRow, ods, odt, pptx } from '../support/packages.js';
import { failure } from '../support/server.js';

const MB = 1024 * 1024;
const WORKBOOK = xlsx({ S: [['walrus']] });
const LETTER = docx([paragraph('walrus')]);
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex');

const extractor = new Extractor();
afterAll(() => extractor.close());

function limited(limits) {
  const own = new Extractor(limits);
  onTestFinished(() => own.close());
  return own;
}

/** Overwrites a field of the last entry in the zip's directory. */
function withLastEntry(file, offset, value) {
  const copy = Buffer.from(file);
  copy.writeUInt32LE(value, copy.lastIndexOf('PK\x01\x02') + offset);
  return copy;
}
const [CHECKSUM, UNPACKED_SIZE] = [16, 24];

test.each([
  ['pdf', /empty/, Buffer.alloc(0)],
  ['pdf', /damaged/, Buffer.from('%PDF-1.4\nnothing more')],
  ['pdf', /encrypted/, pdf([['walrus']], { encrypted: true })],
  ['pdf', /no text layer/, pdf([[]])],
  ['pdf', /named \.pdf but holds a web page/, Buffer.from('<!DOCTYPE html><p>Sign in')],
  ['xlsx', /cut short/, WORKBOOK.subarray(0, 300)],
  ['xlsx', /checksum/, withLastEntry(WORKBOOK, CHECKSUM, 1)],
  ['xlsx', /damaged/, xlsx({ S: '<row><c>' })],
  ['xlsx', /plain text/, Buffer.from('id,name\n1,a\n')],
  ['xlsx', /a Word document/, LETTER],
  ['xlsx', /97-2003/, COMPOUND_FILE],
  ['docx', /encrypted/, Buffer.concat([COMPOUND_FILE, Buffer.from('EncryptedPackage', 'utf16le')])],
  ['docx', /a workbook/, WORKBOOK],
  ['docx', /other zip/, zip({ 'a.txt': 'a' })],
  ['docx', /a PDF/, pdf([['walrus']])],
  ['pptx', /a Word document/, LETTER],
  ['pptx', /damaged/, pptx([{ shapes: ['<p:sp>'] }])],
  ['odt', /a spreadsheet/, ods({ S: [] })],
  ['odt', /encrypted/, odt('', { 'META-INF/manifest.xml': '<m:manifest><m:encryption-data/></m:manifest>' })],
  ['ods', /other zip/, WORKBOOK],
  ['ods', /off the sheet/, ods({ S: [odfRow([''], 2_000_000), odfRow(['a'])] })],
  ['epub', /other zip/, LETTER],
  ['epub', /DRM/, epub({ a: 'b' }, { parts: { 'META-INF/encryption.xml': '<CipherReference URI="book/a"/>' } })],
  ['epub', /image-only/, epub({ a: '<img src="b.png"/>' })],
  ['html', /binary data/, Buffer.alloc(100)],
  ['eml', /no mail header/, Buffer.from('Dear all,')],
  ['eml', /nested/, Buffer.from('Content-Type: message/rfc822\n\n'.repeat(40))],
  ['ipynb', /other JSON/, Buffer.from('{}')],
])('a bad %s is refused with %s', async (format, reason, bytes) => {
  await expect(extractor.extract(format, bytes)).rejects.toMatchObject(failure('unreadable', reason));
});

test('jobs that are sent together each get their own answer', async () => {
  const jobs = [docx([paragraph('one')]), WORKBOOK, docx([paragraph('three')])];
  const outcomes = await Promise.allSettled(jobs.map((bytes) => extractor.extract('docx', bytes)));
  expect(outcomes.map(({ value, reason }) => value?.text ?? reason.code)).toEqual(['one', 'unreadable', 'three']);
});

test('an archive may unpack to the limit and no further', async () => {
  const size = Object.values(unzipSync(WORKBOOK)).reduce((sum, part) => sum + part.length, 0);
  expect((await limited({ unpackedBytes: size }).extract('xlsx', WORKBOOK)).text).toBe('walrus');
  const over = limited({ unpackedBytes: size - 1 }).extract('xlsx', WORKBOOK);
  await expect(over).rejects.toMatchObject(failure('too_large', /unpacks/));
});

test('an archive that declares more than 200 MB is refused on its word', async () => {
  const claim = extractor.extract('xlsx', withLastEntry(WORKBOOK, UNPACKED_SIZE, 200 * MB));
  await expect(claim).rejects.toMatchObject(failure('too_large', /200 MB/));
});

test('an archive that understates its size is stopped at the limit all the same', async () => {
  const liar = withLastEntry(xlsx({ S: ' '.repeat(2 * MB) }), UNPACKED_SIZE, 100);
  await expect(limited({ unpackedBytes: MB }).extract('xlsx', liar)).rejects.toMatchObject({ code: 'too_large' });
  await expect(extractor.extract('xlsx', liar)).rejects.toMatchObject(failure('unreadable', /damaged/));
});

test('text may be as long as its limit and no longer', () => {
  const lines = new LineBuffer();
  lines.add('a'.repeat(LIMITS.extractedChars - 1));
  expect(() => lines.add('')).toThrow(/64,000,000 characters/);
});

test('a sheet ends at XFD1048576', async () => {
  const at = (column, row) => xlsx({ S: `<row r="${row}"><c r="${column}${row}"><v>1</v></c></row>` });
  expect((await extractor.extract('xlsx', at('XFD', 1048576))).columns).toEqual({ 1048576: [16383] });
  await expect(extractor.extract('xlsx', at('XFE', 1))).rejects.toThrow(/off the sheet/);
  await expect(extractor.extract('xlsx', at('A', 1048577))).rejects.toThrow(/out of place/);
});

test('repeats in an OpenDocument sheet end at its edge, or at the limit on text', async () => {
  const wide = (text, rows) => ods({ S: [odfRow([odfCell(text, 't:number-columns-repeated="99999999"')], rows)] });
  expect((await extractor.extract('ods', wide('a', 1))).text.split('\t')).toHaveLength(16_384);
  await expect(extractor.extract('ods', wide('a'.repeat(500), 1e9))).rejects.toMatchObject(
    failure('too_large', /text/),
  );
});

test('a job past its deadline is abandoned', async () => {
  const late = limited({ deadlineMs: 1 }).extract('pdf', pdf([['walrus']]));
  await expect(late).rejects.toMatchObject(failure('too_large', /0.001 s/));
});

test('the time that the machine sleeps does not count against the deadline', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const job = limited({}).extract('docx', LETTER);
  await Promise.resolve();
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 3_600_000);
  onTestFinished(() => clock.mockRestore());
  vi.runOnlyPendingTimers();
  expect((await job).text).toBe('walrus');
});

test('a job that fills the heap is abandoned, and the next gets a new worker', async () => {
  const small = limited({ memoryBytes: 64 * MB });
  const rows = `<row>${'<c t="s"><v>0</v></c>'.repeat(2)}</row>`.repeat(3000);
  const swollen = xlsx({ S: rows }, { strings: [`<t>${'\u0436'.repeat(10_000)}</t>`] });
  await expect(small.extract('xlsx', swollen)).rejects.toMatchObject(failure('too_large', /64 MB of memory/));
  expect((await small.extract('docx', LETTER)).text).toBe('walrus');
});

test('a PDF whose stream inflates outside the heap is abandoned too', async () => {
  const block = deflateRawSync(Buffer.alloc(MB, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const stream = Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(1000).fill(block)]);
  const bomb = limited({ memoryBytes: 128 * MB }).extract('pdf', pdf([stream]));
  await expect(bomb).rejects.toMatchObject(failure('too_large', /128 MB of memory/));
});

test('closing fails the jobs that wait without blaming their files', async () => {
  const closing = new Extractor();
  const outcomes = Promise.allSettled([closing.extract('docx', LETTER), closing.extract('docx', LETTER)]);
  await Promise.resolve();
  await closing.close();
  expect((await outcomes).map(({ reason }) => reason.code)).toEqual(['internal', 'internal']);
});

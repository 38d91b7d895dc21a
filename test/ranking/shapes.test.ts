import { describe, expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

/** Which of the texts a query finds, best first. `others` are in the vault too. */
async function among(query, texts, { others = [], settings = {}, args = {} } = {}) {
  const vault = vaultOf(Object.fromEntries([...texts, ...others].map((text, i) => [`_${i}.md`, text])), () => settings);
  const paths = await vault.paths('search', { query, compact: false, ...args });
  return paths.flatMap((path) => texts[Number(path.slice(1, -3))] ?? []);
}

test.each([
  ['مدرسة', ['المدرسة', 'وبالمدرسة', 'للمدرسة', 'مدرستها'], ['درس']],
  ['المدرسة', ['مدرسة', 'بالمدرسة'], ['درس']],
  ['משרד', ['במשרד', 'וכשהמשרד', 'משרדים'], ['מרד']],
  ['במשרד', ['משרד', 'למשרד'], []],
  ['מסמך', ['המסמכים'], []],
  ['книга', ['книгу', 'книгами'], ['кино']],
  ['δρόμος', ['δρόμοι'], []],
  ['Versicherung', ['Hausratversicherung', 'Autoversicherungen'], ['sicher']],
  ['rate', ['rates'], ['generate']],
  ['3.12.4', ['v3.12.4'], ['v3.12.5']],
  ['v3.12.4', ['3.12.4'], ['3.12.5']],
  ['checkin', ['check-in', 'check in'], ['in check']],
  ['check-in', ['checkin'], ['check']],
  ['back up', ['backup', 'backups'], []],
  ['+checkin', ['check-in'], ['check']],
  ['notable', [], ['not able']],
  ['stable', [], ["it's table"]],
  ['2024', [], ['20 24']],
])('%s comes before %j, and does not find %j', async (query, shapes, others) => {
  const typed = query.replace('+', '');
  const [first, ...rest] = await among(query, [...shapes, ...others, typed]);
  expect([first, rest.sort()]).toEqual([typed, shapes.toSorted()]);
  expect(await among(query, [...shapes, typed], { args: { exact: true } })).toEqual([typed]);
});

test('Persian and Arabic letters and digits are the same', async () => {
  expect(await among('کرسی', ['كرسي'], { args: { exact: true } })).toHaveLength(1);
  expect(await among('1402', ['۱۴۰۲', '١٤٠٢'])).toHaveLength(2);
});

describe('the languages of the notes', () => {
  const german = { others: ['Das ist nicht für mich und dich.'] };

  test('give the stemmer, unless stemming is set', async () => {
    expect(await among('Häuser', ['Haus'])).toEqual([]);
    expect(await among('Häuser', ['Haus'], german)).toEqual(['Haus']);
    expect(await among('Häuser', ['Haus'], { ...german, settings: { stemming: ['en'] } })).toEqual([]);
    expect(await among('bilar', ['bilen'], { settings: { stemming: ['Swedish'] } })).toEqual(['bilen']);
  });

  test('give the stop words and the compounds', async () => {
    expect(await among('das Rad', ['das Auto', 'Rad'], german)).toEqual(['Rad']);
    expect(await among('alte Mühle', ['Windmühlen', 'Mühle'], german)).toEqual(['Mühle', 'Windmühlen']);
    expect(await among('Arbeitszimmer', ['Ein Zimmer für die Arbeit'], german)).toHaveLength(1);
  });
});

test.each([
  ['怎么修改字体', ['怎么修改字体', '字体的修改'], ['怎么做饭']],
  ['怎么 洗澡', ['洗澡'], ['怎么做饭']],
  ['如何配置防火墙', ['防火墙配置'], ['如何', '墙上']],
  [
    'ファイアウォールを設定するにはどうすればいいですか',
    ['ファイアウォールの設定'],
    ['どうすればいいですか', 'ウォール'],
  ],
  ['ฉันจะเปลี่ยนแบบอักษรได้อย่างไร', ['เปลี่ยนแบบอักษร'], ['ฉันจะไปได้อย่างไร']],
  ['도서관에서', ['도서관에서', '도서관은'], []],
])('the question %s finds %j and not %j', async (query, found, others) => {
  expect(await among(query, [...others, ...found.toReversed()])).toEqual(found);
});

test.each([
  ['sick', 'Rick filled a sack', false],
  ['horse', 'house', false],
  ['flight', 'light', false],
  ['present', 'percent', false],
  ['frgo', 'frog', true],
  ['gardn', 'garden', true],
  ['balot', 'ballot', true],
  ['calender', 'calendar', true],
  ['thegarden', 'the old garden', true],
])('%s is a slip for %s: %s', async (query, text, isSlip) => {
  expect(await among(query, [text])).toEqual(isSlip ? [text] : []);
});

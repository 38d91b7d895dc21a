import { describe, expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

/** A search over one note for each text, which answers with the texts that it finds, best first. */
function among(texts, settings = {}) {
  const vault = vaultOf(Object.fromEntries(texts.map((text, i) => [`_${i}.md`, text])), () => settings);
  const answer = (query, more) => vault.json('search', { query, compact: false, limit: 100, ...more });
  const textsOf = ({ results }) => results.map(({ path }) => texts[Number(path.slice(1, -3))]);
  return { answer, textsOf, find: async (query, more) => textsOf(await answer(query, more)) };
}

const FAMILIES = {
  en: ['run runs running', 'study studies studied', 'hope hoping hoped', 'box boxes', 'use using used', 'try tried'],
  pt: [
    'ação ações',
    'reunião reuniões',
    'gato gatas',
    'correr correndo',
    'papel papéis',
    'viagem viagens',
    'pão pães',
    'animal animais',
  ],
  es: ['canción canciones', 'hablar hablamos hablaron', 'niño niñas', 'luz luces'],
  fr: [
    'cheval chevaux',
    'manger mangé mangeait',
    'heureux heureuse',
    'bateau bateaux',
    'actif active',
    'premier première',
  ],
  de: ['Haus Häuser', 'laufen laufe', 'Kind Kindern', 'Straße Straßen'],
  it: ['gatto gatti', 'parlare parlando', 'amico amici'],
  no: ['bjørn bjørnen', 'søke søker'],
  bg: ['червен червена', 'вестник вестници'],
  ru: ['книга книги книгами', 'читать читали', 'новый новая', 'ёлка ёлки', 'край края'],
};

describe.each(Object.entries(FAMILIES))('inflections in %s', (language, families) => {
  const withoutAccents = (word) => word.normalize('NFD').replace(/(?<=[a-z])\p{M}/giu, '');

  test('each form finds its family, typed with or without accents, and itself first', async () => {
    const { answer, textsOf } = among(families.join(' ').split(' '), { stemming: [language] });
    for (const family of families.map((text) => text.split(' '))) {
      for (const word of family) {
        for (const typed of new Set([word, withoutAccents(word)])) {
          const found = textsOf(await answer(typed));
          expect.soft([found[0], found.toSorted()], typed).toEqual([word, family.toSorted()]);
        }
      }
    }
  });
});

test.each([
  ['jalapeno', ['Pickled JALAPEÑO'], ['pickled']],
  ['CAFÉ', ['cafe', 'café'.normalize('NFD')], ['cake']],
  ['strasse', ['Straße'], []],
  ['οδος', ['ΟΔΌΣ'], []],
  ['كتاب', ['كِتَاب'], []],
  ['किताब', ['एक किताब'], ['कताब']],
  ['バス', ['バスに乗る', 'ﾊﾞｽ'], ['パスを出す', 'ハスの花']],
  ['图书馆', ['明天去图书馆还书'], ['图书和旅馆']],
  ['图书馆的停车场', ['去图书馆', '停车场很大'], ['我的书']],
  ['猫', ['黒猫がいる'], ['犬']],
  ['회의', ['내일 회의가 있다', '주간회의'.normalize('NFD')], ['회사 의자']],
  ['도서관에서', ['도서관은 크다'], ['집에서']],
  ['ห้องสมุด', ['ไปห้องสมุดพรุ่งนี้'], ['ห้องน้ำ']],
  ['React教程', ['React教程很好'], ['Vue']],
  ['🚀', ['go🚀now'], ['go']],
  ['KB-207', ['Fix KB-207.', 'kb 207'], ['KB-208', 'KB-2071']],
  ['207', ['KB-207'], ['KB-208']],
  ['load_cfg', ['app/load_cfg.py'], ['load the cfg']],
  ['cfg', ['load_cfg'], []],
  ['app/x.py', ['see app/x.py:12'], ['app/y.py']],
  ['C++', ['in C++, mostly', 'c++17'], ['in C', 'in C#']],
  ['C#', ['in C#.'], ['in C', 'in C++']],
  ['somaTotal', ['const somaTotal'], ['soma', 'total']],
  ['somaTotal', ['soma_total'], []],
  ['total', ['somaTotal'], []],
  ['e-mail', ['email', 'E-Mail'], ['mail']],
  ["Ana's", ['Ana'], ["Bo's"]],
  ['"blue kettle"', ['a Blue,\nkettle'], ['kettle blue', 'blue kettles', '# blue\nkettle']],
  ['("blue kettle")', ['blue kettle'], ['kettle blue']],
  ['kettle +rust', ['rust', 'kettle rusts'], ['kettle']],
  ['kettle -rust', ['kettle'], ['kettle rust', 'rust']],
  ['kettle -"old rust"', ['kettle rust'], ['kettle old rust']],
  ['ke*', ['kettle', 'keg'], ['bake']],
  ['the kettle', ['kettle'], ['the']],
  ['to be', ['to be or not'], ['kettle']],
  ['kettle "( * + - tag: AND', ['kettle'], []],
])('%s finds %j and not %j', async (query, found, others) => {
  expect((await among([...found, ...others]).find(query)).sort()).toEqual(found.toSorted());
});

test.each([
  ['green', ['green', 'greenhouse greenhouse greenhouse greenhouse']],
  ['blue kettle', ['one two three blue kettle', 'blue one two three kettle']],
  ['kettle', ['# kettle\nother', '# other\nkettle']],
  ['kettle', ['#kettle other', 'kettle other']],
])('%s ranks %j in this order', async (query, texts) => {
  expect(await among(texts.toReversed()).find(query)).toEqual(texts);
});

test.each([
  ['house', 'greenhouse', /inside: greenhouse/],
  ['thermostta', 'thermostat', /typo for: thermostat/],
  ['termostatt', 'thermostat', /typo for: thermostat/],
  ['привте', 'привет', /typo for: привет/],
  ['thermostat xylophone', 'thermostat', /xylophone/],
])('%s finds %s, and a hint says how', async (query, text, hint) => {
  const { answer, textsOf } = among(['greenhouse', 'thermostat', 'привет']);
  const found = await answer(query);
  expect([textsOf(found), found.hints.join()]).toEqual([[text], expect.stringMatching(hint)]);
});

test('exact takes whole words, in any case and with any accents', async () => {
  const { find } = among(['Rún', 'runs', 'runway', 'rerun', 'thermostat']);
  expect(await find('run', { exact: true })).toEqual(['Rún']);
  expect(await find('thermostta', { exact: true })).toEqual([]);
});

test('synonyms count on request, in any inflection', async () => {
  const { find } = among(['cars', 'automobiles', 'motor vehicle', 'motor'], {
    synonyms: [['car', 'automobile', 'motor vehicle']],
  });
  expect(await find('cars')).toEqual(['cars']);
  const found = await find('cars', { synonyms: true });
  expect(found.toSorted()).toEqual(['automobiles', 'cars', 'motor vehicle']);
  expect(found.indexOf('cars')).toBeLessThan(found.indexOf('automobiles'));
  expect(await find('cars', { synonyms: true, exact: true })).toEqual(['cars']);
});

test('a rare synonym of several words stays below the word that was typed', async () => {
  const others = Array.from({ length: 30 }, (_, i) => `${i < 6 ? 'car' : 'bus'} ${i}`);
  const { find } = among(['motor vehicle', ...others], { synonyms: [['car', 'motor vehicle']] });
  expect((await find('car', { synonyms: true })).indexOf('motor vehicle')).toBe(6);
});

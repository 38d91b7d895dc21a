// Our own parsers of text. Each has the pieces that its inputs are made of, a way to run it, and what must hold after.

import { expect } from 'vitest';
import { Syntax } from '../../assembly/layout.js';
import { Core, Fact } from '../../src/core/core.js';
import { InlineKind, inlinesOfNote } from '../../src/core/inlines.js';
import { redactText } from '../../src/core/scratch.js';
import { DateValue } from '../../src/dates/date.js';
import { dayOf } from '../../src/dates/day.js';
import { splitPeriod } from '../../src/dates/period/period.js';
import { headingReaderOf } from '../../src/formats/text-headings.js';
import { parseFormula } from '../../src/query-languages/bases/parse.js';
import { parseQuery as parseDataview } from '../../src/query-languages/dataview/parse.js';
import { parseWords } from '../../src/search/syntax/keywords.js';
import { parseSearch } from '../../src/search/syntax/parse.js';
import { NodeSearchError } from '../../src/support/errors.js';
import { fieldsAsObject, fieldsOf } from '../../src/vault/fields.js';
import { tasksOf } from '../../src/vault/tasks.js';
import { Versions } from '../../src/vault/views.js';
import { linksOf, put } from '../core/indexed.js';
import { armor, CORE, KEY_LINES, TOKENS } from '../core/tokens.js';

const BLANKS = [' ', '\n', '\t'];
const LETTERS = [
  'a',
  'B',
  '1',
  'é',
  '\u0301',
  'ж',
  '图',
  'ก',
  '\u1112',
  '\u1161',
  '🚀',
  '\u200d',
  '\ud800',
  '\0',
  '\ufdfa',
];

const MARKDOWN = [
  ...'[ ] [[ ]] ]( ][ ]: [^ ( ) ! | # ^ \\ ` `` ``` ~~~ $ $$ < > <a = <!-- --> <pre> </pre> " %% %41 _ * - --- === : ://'.split(
    ' ',
  ),
  ...['[a]', '[a]: b\n', '[[a]]', '[a](b)', '# ', '- ', '1. ', '    ', '\n\n', '\r', '# Drawing\n', ';base64,'],
];
const FIELDS = [
  ...':: [ ] ( ) [[ ]] ` `` %% <!-- --> \\ * _ , # " 📅 🔁 2026-03-04 DEADLINE: < > + tags:: alias:: [a:: (a:: \n\n'.split(
    ' ',
  ),
  ...['- ', '- [ ] ', '- TODO ', '> ', '# a\n\t- '],
];
const SECRETS = [
  ...'sk- sk-ant- ghp_ github_pat_ AKIA xoxb- eyJ Bearer bearer Authorization: ----- . - _ = : " > \\n % |'.split(' '),
  ..."hf_ password token key PIN secret 4711 :// @ hooks/ , & is WIFI:S: ;P: @tcp( @( login: / salt='".split(' '),
  ...[armor('BEGIN'), armor('END'), 'Comment:', CORE, KEY_LINES[0], TOKENS.JWT, TOKENS.AWS],
];
export const QUERY = [
  ...'" “ ” + - * ( ) , . / _ \' tag: path: OR the kettle KB-207 C++ somaTotal'.split(' '),
  ...BLANKS,
  ...LETTERS,
];
const PERIOD =
  'this last next week month year days ago today yesterday since before after from to between and in the of March may 2026 2026-02-30 03/04 31 999999999 desde até entre e de semana passada há março ontem'
    .split(' ')
    .map((word) => `${word} `);

export const DATAVIEW = [
  ...'TABLE LIST TASK CALENDAR FROM WHERE SORT FLATTEN LIMIT AS DESC AND or'.split(' ').map((word) => ` ${word} `),
  ...'( ) [ ] [[ ]] { } , : . ! - + * / = < => " \\ // #a a 1 2026-03-04 today date( dur( 1d map( (x)=> outgoing('.split(
    ' ',
  ),
  ' GROUP BY ',
  ...BLANKS,
  ...LETTERS,
];

const FORMULA = [
  ...'( ) [ ] { } , : . ! - + * / == = < && || " \' \\ a 1 1.5 /a/g file formula this if( date( .map( .contains('.split(
    ' ',
  ),
  ...BLANKS,
  ...LETTERS,
];

const INLINE_KINDS = Object.values(InlineKind).filter((kind) => kind > InlineKind.Unclosed);

const core = new Core();
const lineCount = (text) => text.split(/\r\n?|\n/).length;

function scanner(syntax, marks = MARKDOWN) {
  return {
    pieces: [...marks, ...BLANKS, ...LETTERS],
    run(text) {
      put(core, 0, 'a.md', text, { syntax });
      core.commit(true);
      return core.resolver.graph('', false);
    },
    check(text) {
      const lines = Buffer.from(text)
        .toString()
        .split(/\r\n?|\n/);
      const standsOn = (line, written) => lines[line - 1]?.includes(written.split('\n')[0]);
      expect(linksOf(core, 0).filter(({ line, raw }) => !standsOn(line, raw))).toEqual([]);
      const facts = [Fact.Heading, Fact.Tag, Fact.Block, Fact.FieldKey, Fact.Task].flatMap((kind) =>
        core.reader.facts(0, kind),
      );
      expect(facts.filter(({ line, text }) => !standsOn(line, text))).toEqual([]);
    },
  };
}

/** The core's scanner, and then what the host reads from each task and field. */
function tasksAndFields() {
  const { pieces, run, check } = scanner(Syntax.Markdown, FIELDS);
  return {
    pieces,
    run(text) {
      run(text);
      // The rest of an index whose one note lies in no vault and has no frontmatter.
      const catalog = { revisions: [0], paths: [], pathOf: () => 'a.md', has: () => false, hasProperty: () => false };
      const tree = { obsidianVaults: new Map(), folders: new Map() };
      const index = { core, versions: new Versions(), catalog, tree };
      return { tasks: tasksOf(index, 0), values: fieldsAsObject(fieldsOf(index, 0)) };
    },
    check(text, { tasks, values }) {
      check(text);
      expect(tasks.filter(({ status }) => [...status].length !== 1)).toEqual([]);
      expect(Object.keys(values)).not.toContain('');
    },
  };
}

function headings(fileName, marks) {
  return {
    pieces: [...marks, ...BLANKS, 'a', '图'],
    run: headingReaderOf(fileName),
    check(text, found) {
      const lines = text.split('\n');
      expect(found.filter(({ level, title, line }) => !(level >= 1 && title && lines[line - 1]?.trim()))).toEqual([]);
    },
  };
}

export const PARSERS = {
  'Org headings': headings('a.org', ['*', '\n* ', ':', ':a:']),
  'reStructuredText headings': headings('a.rst', ['=', '\n====\n', '\n--\n', '\n\n']),
  'MDX headings': headings('a.mdx', ['#', '\n# ', '{', '{#a}', '}', '\n---\n', '=', '> ', '```']),
  'tasks and fields': tasksAndFields(),
  Markdown: scanner(Syntax.Markdown),
  Excalidraw: scanner(Syntax.Excalidraw),
  inlines: {
    pieces: [...MARKDOWN, ...'~~ ** == <s> </s> ![ { } {: line-through'.split(' '), ...BLANKS, ...LETTERS],
    run: (text) => inlinesOfNote(text, INLINE_KINDS),
    check(text, inlines) {
      const isOutOfOrder = ({ start, innerStart, innerEnd, end }, at) =>
        [inlines[at - 1]?.start ?? 0, start, innerStart, innerEnd, end, text.length].some(
          (offset, i, all) => offset < all[i - 1],
        );
      expect(inlines.filter(isOutOfOrder)).toEqual([]);
    },
  },
  secrets: {
    pieces: [...SECRETS, ...BLANKS, 'a', 'B', '1', 'é'],
    run: redactText,
    check(text, redacted) {
      expect(lineCount(redacted)).toBe(lineCount(text));
      // What is left is the text's own, in order.
      let at = 0;
      for (const kept of redacted.split(/\[REDACTED\]\n*/)) {
        at = text.indexOf(kept, at);
        expect(at).not.toBe(-1);
        at += kept.length;
      }
      expect(redactText(`${text} ${TOKENS.anthropic}`)).toMatch(/\[REDACTED\]\n*$/);
    },
  },
  tokenizer: {
    pieces: [...LETTERS, ...BLANKS, '+', '++', '#', ';', ';base64,', 'abcdefghijklmno', 'ﬃ', 'ǅ', '\x1f'],
    // One string comes back. With an object for each word, the collector's time would hide the tokenizer's.
    run: (text) => core.vocabulary.foldName(text),
    check(text, name) {
      const words = core.vocabulary.split(text);
      expect(words.map((word) => word.folded).join(' ')).toBe(name);
      const terms = words.flatMap((word) => [word, ...word.parts]).map((word) => word.folded);
      expect(terms.filter((term) => !/^[^\s\ufffd]{1,80}$/u.test(term))).toEqual([]);
    },
  },
  query: {
    pieces: QUERY,
    run: (text) => ({
      ...parseSearch(text, { hasWord: () => true, whyNoKey: () => undefined, keysMatching: () => [] }),
      words: parseWords(text),
    }),
    check(text, { keywords, constraints, words }) {
      const leavesOf = (nodes) =>
        nodes.flatMap((node) =>
          node.of ? leavesOf([node.of].flat()) : (node.text ?? node.source ?? [...node.keys, node.value?.label]),
        );
      const kettles = (texts) => texts.join(' ').split('kettle').length;
      expect(kettles([...keywords.map((one) => one.text), ...leavesOf(constraints)])).toBe(kettles([text]));
      expect(kettles(words.map((word) => word.text))).toBe(kettles([text]));
    },
  },
  Dataview: {
    pieces: DATAVIEW,
    run(text) {
      try {
        // A long text goes in parts within the limit, so that it is parsed and not merely refused.
        const parts = text.match(/.{1,19000}/gs) ?? [''];
        return parts.map((part) => parseDataview(`TABLE ${part}`, DateValue.ofDay(0))).at(-1);
      } catch (error) {
        if (error instanceof NodeSearchError) return error;
        throw error;
      }
    },
    check(text, parsed) {
      if (parsed instanceof Error) expect(parsed.message).toMatch(/^At line \d+, column \d+ of the query/);
      else for (const { expression } of parsed.columns) expect(text).toContain(expression.text);
    },
  },
  Bases: {
    pieces: FORMULA,
    run(text) {
      try {
        return (text.match(/.{1,19000}/gs) ?? ['']).map((part) => parseFormula(part, ['a'])).at(-1);
      } catch (error) {
        if (error instanceof NodeSearchError) return error;
        throw error;
      }
    },
    check(text, parsed) {
      if (parsed instanceof Error) expect(parsed.message).toMatch(/^At line \d+, column \d+ of the query/);
      else expect(parsed.text).toBe(text.trim());
    },
  },
  period: {
    pieces: [...PERIOD, ...BLANKS, ',', '-', '1', 'é'],
    run(text) {
      try {
        return splitPeriod(text, dayOf(2026, 3, 4));
      } catch (error) {
        if (error instanceof NodeSearchError && error.code === 'invalid_argument') return { words: '' };
        throw error;
      }
    },
    check(text, { words, period }) {
      expect(words.length).toBeLessThanOrEqual(text.length);
      expect(Object.values(period ?? {})).not.toContain(Number.NaN);
    },
  },
};

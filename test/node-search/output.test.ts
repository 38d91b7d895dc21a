import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { many, vaultOf } from '../support/tool-vault.js';

const first = async (vault, args) => (await vault.json('node_search', { scope: '.', ...args })).results[0];
const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');

describe('a result', () => {
  it('cuts long values, and names them', async () => {
    const vault = vaultOf({ 'a.md': `---\nsummary: ${'x'.repeat(50)}\ntags: [${'long,'.repeat(20)}]\ntype: t\n---\n` });
    expect(await first(vault, { query: 'a', max_frontmatter_value_chars: 40 })).toMatchObject({
      frontmatter_summary: {
        summary: `${'x'.repeat(39)}…`,
        tags: expect.stringMatching(/^\["long",.{30,31}…$/),
        type: 't',
      },
      truncated_frontmatter_fields: ['summary', 'tags'],
    });
  });

  it('reports bad frontmatter with its line, and the size and time on request', async () => {
    const result = await first(vaultOf({ 'a.md': '---\nk: v\nx: a: b\n---\n' }), { query: 'a', include: 'stats' });
    expect(result).toMatchObject({
      frontmatter_ok: false,
      frontmatter_error: expect.stringMatching(/^line 3: /),
      size: 21,
    });
    expect(Math.abs(result.mtime - Date.now() / 1000)).toBeLessThan(600);
  });

  it('gives candidates for an ambiguous link and suggestions for an unresolved one', async () => {
    const vault = vaultOf({
      ...many(12, (i) => [`f${i + 10}/Plan.md`, '']),
      'Oak.md': '---\naliases: [Quercus]\n---\n',
      'Garden.md': '',
      '2025-03-04.md': '',
      'map.png': '',
      'f21/src.md': '[[Plan]] [[quercus]] [[Gadren]] [[2025-03-05]] [[map]]',
    });
    const [plan, ...unresolved] = (await first(vault, { query: 'src', output_mode: 'full' })).outgoing_links;
    expect([plan.candidates.length, plan.best_guess, plan.resolved_path]).toEqual([10, 'f21/Plan.md', null]);
    expect(unresolved.map((link) => link.suggestions)).toEqual([['Oak.md'], ['Garden.md'], undefined, ['map.png']]);
  });

  it('gives the matching values as expanded evidence', async () => {
    const vault = vaultOf({ 'a.md': '---\nkinds: [x, Pear tree]\n---\n# Pears' });
    expect((await first(vault, { query: 'pear', evidence_detail: 'expanded' })).evidence).toEqual([
      { field: 'frontmatter.kinds[1]', value: 'Pear tree' },
      { field: 'headings', value: 'Pears' },
    ]);
  });

  it('takes its defaults from the settings', async () => {
    const output = { frontmatter_fields: ['k'], link_detail: 'samples' };
    const result = await first(
      vaultOf({ 'a.md': '---\nk: 1\nstatus: s\n---\n' }, () => ({ output })),
      { query: 'a' },
    );
    expect([result.frontmatter_summary, result.links.incoming_samples]).toEqual([{ k: 1 }, []]);
  });

  it('does not echo a token', async () => {
    const token = `gh${'p'}_${'a1B2'.repeat(9)}`;
    for (const args of [
      { query: token },
      { path_filter: token },
      { prop: `!${token}` },
      { has_links_to: `${'x'.repeat(60)} ${token}` },
    ]) {
      expect(await vaultOf({ 'a.md': '' }).text('node_search', { scope: '.', ...args })).not.toContain('a1B2a1B2');
    }
  });
});

describe('caps', () => {
  const big = {
    ...many(30, (i) => [`n${i}.md`, `---\nsummary: ${'"word" '.repeat(60)}\n---\n[[hub]]`]),
    'hub.md': [
      `---\ntitle: hub ${'t'.repeat(3000)}\n${lines(90, (i) => `key${i}: ${'v'.repeat(300)}`)}\n---`,
      lines(120, (i) => `# Heading ${i}\n[[n${i % 30}]]`),
      '[[Nowhere]]',
    ].join('\n'),
  };

  it('hold under any output options, and a first result is always there', async () => {
    const vault = vaultOf(big);
    const parts = [
      'frontmatter_summary',
      'link_counts',
      'why_read',
      'headings',
      'stats',
      'frontmatter',
      'outgoing_links',
      'incoming_links',
    ];
    const options = fc.record({
      query: fc.constantFrom('hub', `hub|${'z'.repeat(3000)}`),
      include: fc.subarray(parts),
      mode: fc.constantFrom('auto', 'link_neighborhood'),
      link_detail: fc.constantFrom('counts', 'samples', 'full'),
      frontmatter_preset: fc.constantFrom('default', 'all'),
      evidence_detail: fc.constantFrom('basic', 'expanded'),
      max_chars_per_result: fc.constantFrom(500, 2000, 20_000),
      max_total_chars: fc.constantFrom(2000, 5000),
    });
    const property = fc.asyncProperty(options, async (args) => {
      const text = await vault.text('node_search', { scope: '.', ...args });
      const { count, omitted_results_count = 0, results, output_mode } = JSON.parse(text);
      expect(text.length).toBeLessThanOrEqual(args.max_total_chars);
      expect([results[0].path, count + omitted_results_count]).toEqual(['hub.md', 31]);
      for (const result of output_mode === 'compact' ? results : []) {
        expect(JSON.stringify(result).length).toBeLessThanOrEqual(args.max_chars_per_result);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it.each([
    [{ link_detail: 'samples', link_sample_limit: 1 }, (result) => result.links.outgoing_samples],
    [{ link_detail: 'full', max_chars_per_result: 800 }, (result) => result.links.outgoing],
    [{ output_mode: 'full', max_total_chars: 2000 }, (result) => result.outgoing_links],
  ])('keep the link that link_state asked for under %j', async (args, linksOf) => {
    const vault = vaultOf({ ...big, 'hub.md': big['hub.md'].replace(/title: .*\n/, '') });
    expect(linksOf(await first(vault, { link_state: 'unresolved', ...args })).at(-1).target).toBe('Nowhere');
  });

  it('say where to go on, so that pages neither skip nor repeat', async () => {
    const vault = vaultOf(big);
    const seen = [];
    for (let offset = '0'; offset; ) {
      const answer = await vault.json('node_search', { scope: '.', path_filter: 'n', offset, max_total_chars: 4000 });
      seen.push(...answer.results.map((result) => result.path));
      offset = /offset=(\d+)/.exec(answer.hints?.join() ?? '')?.[1];
    }
    expect(seen).toEqual(Object.keys(big).slice(0, 30).sort());
  });
});

it.each(['samples', 'full'])('keeps the broken link among %s under the smallest cap', async (link_detail) => {
  const vault = vaultOf({
    'Hub.md': `---\nsummary: ${'long '.repeat(99)}\n---\n${'[[Leaf]] '.repeat(99)}[[Gone]]`,
    'Leaf.md': '[[Hub]]',
  });
  const result = await first(vault, { link_state: 'unresolved', link_detail, max_chars_per_result: 500 });
  expect(result.links.outgoing ?? result.links.outgoing_samples).toMatchObject([{ target: 'Gone' }]);
  expect(JSON.stringify(result).length).toBeLessThanOrEqual(500);
});

it('keeps the fields of the Python plugin under language: pt, unless the call is Portuguese', async () => {
  const { json } = vaultOf({ 'a.md': '' }, () => ({ language: 'pt' }));
  expect((await json('node_search', { scope: '.', query: 'a' })).results[0].path).toBe('a.md');
  expect((await json('node_search', { scope: '.', query: 'a', limite: 1 })).resultados[0].caminho).toBe('a.md');
});

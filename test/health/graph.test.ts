import { describe, expect, it } from 'vitest';
import { runCli } from '../support/built.js';
import { tempFolder } from '../support/temp-folder.js';
import { many } from '../support/tool-vault.js';

const FILES = {
  'Garden.md': '[[Beds]] [[Soil]] [[gone]] ![[i.png]]',
  'Beds.md': '[[Garden]] [[Worms]]',
  'Soil.md': `---\ntitle: 'Say "hi"] --> x; <b> \\'\n---\n`,
  'Worms.md': '',
  'Diary.md': '[[Garden]]',
  'Alone.md': '',
  'i.png': '',
};
const graph = (args, files = FILES) => runCli(tempFolder(files), ['graph', ...args]);

describe('graph', () => {
  it('draws a tree with the direction of each link', () => {
    expect(graph(['garden', '--depth', '2']).stdout.split('\n')).toEqual([
      'Garden.md',
      '├─ ↔ Beds.md',
      '│  └─ → Worms.md',
      '├─ ← Diary.md',
      '└─ → Soil.md (Say "hi"] --> x; <b> \\)',
      '',
    ]);
  });

  it('keeps titles as text in Mermaid and DOT', () => {
    expect(graph(['Soil', '--format', 'mermaid']).stdout).toContain(
      '  n0["Say #34;hi#34;#93; --#62; x#59; #60;b#62; #92;"]\n  n1["Garden"]\n  n1 --> n0\n',
    );
    expect(graph(['Soil', '--format', 'dot']).stdout).toContain(
      'n0 [label="Say \\"hi\\"] --> x; <b> \\\\", penwidth=3];',
    );
  });

  it('is bounded, and says so', () => {
    const everyone = Array.from({ length: 70 }, (_, i) => `[[n${i}]]`).join(' ');
    const { stdout, stderr } = graph(
      ['n0', '--json'],
      many(70, (i) => [`n${i}.md`, everyone]),
    );
    const { nodes, edges, omitted_nodes } = JSON.parse(stdout);
    expect([nodes.length, edges.length, omitted_nodes]).toEqual([50, 200, 20]);
    expect(stderr).toMatch(/20 more notes.*--limit/);
  });

  it('finds the shortest chain, against the links if need be', () => {
    const chain = (...args) => JSON.parse(graph([...args, '--json']).stdout).nodes.map((node) => node.path);
    expect(chain('Diary', '--to', 'Worms')).toEqual(['Diary.md', 'Garden.md', 'Beds.md', 'Worms.md']);
    expect(chain('Soil', '--to', 'Diary')).toEqual(['Soil.md', 'Garden.md', 'Diary.md']);
    expect(graph(['Soil', '--to', 'Diary', '--direction', 'outgoing'])).toMatchObject({ status: 1, stdout: '' });
    expect(graph(['Garden', '--to', 'Alone'])).toMatchObject({ status: 1, stderr: expect.stringMatching(/No chain/) });
  });

  it('gives near names for an unknown note', () => {
    expect(graph(['Gardn'])).toMatchObject({ status: 2, stderr: expect.stringMatching(/Did you mean: Garden\.md/) });
  });
});

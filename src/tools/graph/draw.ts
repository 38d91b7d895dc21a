import type { Picture, PictureNode } from './picture.js';

export type GraphFormat = 'tree' | 'mermaid' | 'dot';

const oneLine = (text: string) => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');

/** Every ASCII mark that Mermaid, its Markdown labels or HTML could read becomes an entity. */
function mermaidLabel(text: string): string {
  return `"${oneLine(text).replace(/[!-&*;-?[-`{-~:]/g, (mark) => `#${mark.charCodeAt(0)};`)}"`;
}

/** Graphviz reads backslash escapes and HTML entities even in a quoted label. */
function dotLabel(text: string): string {
  return `"${oneLine(text).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}"`;
}

/** Nodes are named by number, so no text from a note is ever an identifier. */
function numbered({ nodes, edges }: Picture): [from: string, to: string][] {
  const names = new Map(nodes.map((node, index) => [node.path, `n${index}`]));
  return edges.map(({ from, to }) => [names.get(from) ?? '', names.get(to) ?? '']);
}

function mermaid(picture: Picture): string[] {
  return [
    'flowchart LR',
    ...picture.nodes.map((node, index) => `  n${index}[${mermaidLabel(node.title)}]`),
    ...numbered(picture).map(([from, to]) => `  ${from} --> ${to}`),
    '  style n0 stroke-width:3px',
  ];
}

function dot(picture: Picture): string[] {
  return [
    'digraph notes {',
    '  rankdir=LR;',
    '  node [shape=box];',
    ...picture.nodes.map(
      (node, index) => `  n${index} [label=${dotLabel(node.title)}${index === 0 ? ', penwidth=3' : ''}];`,
    ),
    ...numbered(picture).map(([from, to]) => `  ${from} -> ${to};`),
    '}',
  ];
}

function tree({ nodes, edges }: Picture): string[] {
  const links = new Set(edges.map(({ from, to }) => `${from}\0${to}`));
  const arrow = (parent: string, child: string) => {
    if (!links.has(`${parent}\0${child}`)) return '←';
    return links.has(`${child}\0${parent}`) ? '↔' : '→';
  };
  const label = ({ path, title }: PictureNode) =>
    oneLine(`/${path}`.replace(/\.[^./]+$/, '').endsWith(`/${title}`) ? path : `${path} (${title})`);
  const below = (parent: PictureNode, indent: string): string[] =>
    nodes
      .filter((node) => node.parent === parent.path)
      .flatMap((node, index, siblings) => {
        const isLast = index === siblings.length - 1;
        const line = `${indent}${isLast ? '└' : '├'}─ ${arrow(parent.path, node.path)} ${label(node)}`;
        return [line, ...below(node, indent + (isLast ? '   ' : '│  '))];
      });
  return nodes.slice(0, 1).flatMap((start) => [label(start), ...below(start, '')]);
}

export function draw(picture: Picture, format: GraphFormat): string {
  return { tree, mermaid, dot }[format](picture).join('\n');
}

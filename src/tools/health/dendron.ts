import type { Link } from '../../core/file-reader.js';
import type { LinkGraph } from '../../core/link-graph.js';
import type { FileId } from '../../core/records.js';
import { FileFlag } from '../../vault/catalog.js';
import { composedText } from '../../vault/content.js';
import type { Vault } from '../../vault/vault.js';
import type { Convention, Reading } from './conventions.js';

const IN_NAMED_VAULT = /^dendron:\/\/[^/]+\//;
const UNLABELLED_IN_NAMED_VAULT = /\[\[dendron:\/\/[^/[\]]+\/([^#|[\]]+)/g;
/** A published site gives a note the address `/notes/ID`. */
const SITE_ADDRESS = /^(?:\/?notes\/|\.\/)?([\w-]+)(?:\.html|\/)?$/;
const BUILT_IN_ANCHOR = /^(?:\*|\^begin|\^end|>.*)?$/;

/** `[[label|note#from,1:#to]]`: the label comes first, a note may name its vault, and an anchor may be a range. */
export class Dendron implements Convention {
  private readonly byId = new Map<string, FileId>();

  constructor(
    private readonly vault: Vault,
    private readonly graph: LinkGraph,
  ) {
    for (const file of vault.filesWith(FileFlag.Note)) {
      const { id } = vault.catalog.frontmatterOf(file);
      if (typeof id === 'string') this.byId.set(id, file);
    }
  }

  read(link: Link, source: FileId): Reading | 'elsewhere' | undefined {
    if (link.isMarkdown) {
      const file = this.byId.get(SITE_ADDRESS.exec(link.target)?.[1] ?? '');
      return file === undefined
        ? undefined
        : { target: link.target, file, anchors: link.subpath ? [link.subpath] : [] };
    }
    const reference = link.shown || `${link.target}#${link.subpath}`;
    const [name = '', ...rest] = reference.replace(IN_NAMED_VAULT, '').split('#');
    const target = name.trim();
    const file = target === '' ? source : this.fileNamed(target);
    // A wildcard is a query, and another vault is not here to be checked.
    if (file === undefined && (target.endsWith('*') || reference.includes('://'))) return 'elsewhere';
    const anchors = rest
      .join('#')
      .split(':#')
      .map((anchor) => anchor.replace(/(?:,\d+)?:?$/, '').trim());
    return { target, file, anchors: anchors.filter((anchor) => !BUILT_IN_ANCHOR.test(anchor)) };
  }

  alsoLinkedFrom(file: FileId): FileId[] {
    const references = [...composedText(this.vault, file).matchAll(UNLABELLED_IN_NAMED_VAULT)];
    const tagNotes = this.vault.catalog.tagsOf(file).map((tag) => `tags.${tag}`);
    return [...references.map(([, name = '']) => name), ...tagNotes].flatMap((name) => this.fileNamed(name) ?? []);
  }

  private fileNamed(name: string): FileId | undefined {
    const { catalog, core } = this.vault;
    const files = core.resolver.filesNamed(name, this.graph.base);
    return files.sort((a, b) => (catalog.pathOf(a) < catalog.pathOf(b) ? -1 : 1))[0];
  }
}

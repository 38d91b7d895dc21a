import { capitalized, Language } from '../language.js';
import { type Random, times } from '../random.js';
import { daysBack, linesOf, type NoteFile, noteText, slugOf, WebText, withDistinctNames } from './parts.js';

/** Of every 100 pages, `share` are of that kind. */
const KINDS = {
  plugin: { share: 44, folder: '02 - Community Extensions/02.05 All Extensions/Plugins' },
  person: { share: 41, folder: '01 - Community/People' },
  theme: { share: 7, folder: '02 - Community Extensions/02.05 All Extensions/Themes' },
  guide: { share: 4, folder: '04 - Guides, Workflows, & Courses/Guides' },
  digest: { share: 3, folder: '01 - Community/Weekly Digest' },
  category: { share: 1, folder: '02 - Community Extensions/02.01 Plugins by Category' },
} as const;
type Kind = keyof typeof KINDS;

const KINDS_BY_SHARE = (Object.keys(KINDS) as Kind[]).flatMap((kind) => times(KINDS[kind].share, () => kind));
/** It shares no factor with 100, so the stride meets every place in the list and mixes the kinds. */
const STRIDE = 37;
const DANGLING_SHARE = 0.04;
const FORGE = 'https://code.example.com';

interface Page {
  readonly kind: Kind;
  readonly name: string;
  readonly title: string;
  readonly topic: readonly string[];
}

const pathOf = ({ kind, name }: Page) => `${KINDS[kind].folder}/${name}.md`;

class WikiAuthor {
  readonly pages: readonly Page[];
  private readonly language: Language;
  private readonly web: WebText;
  private readonly pagesByKind = new Map<Kind, Page[]>();
  private readonly notices = new Map<string, string>();

  constructor(
    private readonly random: Random,
    count: number,
  ) {
    this.language = new Language(random);
    this.web = new WebText(random, this.language);
    this.pages = withDistinctNames(count, (index) => this.plan(KINDS_BY_SHARE[(index * STRIDE) % 100] ?? 'plugin'));
    for (const kind of new Set(KINDS_BY_SHARE))
      this.pagesByKind.set(
        kind,
        this.pages.filter((page) => page.kind === kind),
      );
  }

  textOf(page: Page): string {
    const tag = this.random.chance(0.2) ? this.language.contentWord() : '';
    const frontmatter = linesOf('aliases:', `- ${page.title}`, 'tags:', `- ${tag}`, 'publish: true');
    return noteText(frontmatter, [`# ${page.title}`, ...this[page.kind](page), ...this.footer(page)]);
  }

  private plan(kind: Kind): Page {
    const { random, language } = this;
    const topic = language.topic();
    const titleOf = (words: number) => topic.slice(0, words).map(capitalized).join(' ');
    if (kind === 'person') {
      const handle = topic.slice(0, 2).join('') + (random.chance(0.3) ? random.between(1, 9999) : '');
      return { kind, topic, name: handle, title: titleOf(2) };
    }
    if (kind === 'plugin' || kind === 'theme') {
      const title = titleOf(random.between(2, 5));
      return { kind, topic, name: kind === 'plugin' ? slugOf(title) : title, title };
    }
    const rest = language.words(random.between(3, 8), topic).join(' ');
    const title = `${kind === 'digest' ? `${daysBack(random.between(0, 1500))} ` : ''}${titleOf(2)} & ${rest}`;
    return { kind, topic, name: title, title };
  }

  private plugin(page: Page): (string | false)[] {
    const { random, language } = this;
    const author = this.target('person');
    const repository = `${author.name}/${page.name}`;
    return [
      linesOf(
        `![Downloads](https://badges.example.org/downloads/${repository}/total?color=573E7A&style=for-the-badge)`,
        `![Last commit](https://badges.example.org/last-commit/${repository}?color=573E7A&label=last%20update&style=for-the-badge)`,
        `![Open issues](https://badges.example.org/issues/${repository}/help%20wanted?color=573E7A&style=for-the-badge)`,
        `![Stars](https://badges.example.org/stars/${repository}?color=573E7A&style=for-the-badge)`,
        `Plugin ID: \`${page.name}\``,
        `Links: [Repository](${FORGE}/${repository}) or [<button id=HH>Open in the app</button>](app://show-plugin?id=${page.name})`,
        `Developed by: [[${author.name}]]`,
        `Mobile compatible: [[${this.hub(random.between(0, 1))}|${random.pick(['Yes', 'No'])}]]`,
      ),
      language.paragraph(random.between(1, 3), () => language.sentence(page.topic)),
      random.chance(0.5) && `## Screenshots\n\n<img src="${this.web.imageUrl()}" width="640">`,
      `## Related\n\n${this.list(random.between(1, 5), () => this.link('plugin'))}`,
      random.chance(0.6) && `## Support the author\n\n![[${author.name}#Sponsor this author]]`,
      this.notice('plugin'),
    ];
  }

  private theme(page: Page): (string | false)[] {
    const author = this.target('person');
    return [
      linesOf(
        `Repository: [Source](${FORGE}/${author.name}/${slugOf(page.name)})`,
        `Designed by: [[${author.name}]]`,
        `Modes: [[${this.hub(2)}|dark]], [[${this.hub(3)}|light]]`,
        `<img src="${this.web.imageUrl()}" alt="screenshot" width="640">`,
      ),
      this.notice('badges'),
      `![Last commit](https://badges.example.org/last-commit/${author.name}/${slugOf(page.name)}?style=for-the-badge)`,
      `## Features\n\n${this.list(this.random.between(1, 6), () => this.language.sentence(page.topic))}`,
      this.notice('theme'),
    ];
  }

  private person(page: Page): (string | false)[] {
    const { random, web } = this;
    return [
      linesOf(
        `- Code: [${page.name}](${FORGE}/${page.name}/) ^code`,
        random.chance(0.4) ? `- Website: <${web.url()}> ^website` : '<!-- - Website: <https://> ^website-->',
      ),
      this.notice('person'),
      `## Author of\n\n### Plugins\n${this.list(random.skewed(2.5), () => this.link('plugin'))}`,
      random.chance(0.2) && `### Themes\n${this.list(1, () => this.link('theme'))}`,
      '## Sponsor this author',
      `- [[${this.hub(4)}]]: ${random.chance(0.3) ? `[Sponsor @${page.name}](${web.url()})` : ''} ^sponsor`,
      this.notice('sponsors'),
      `<!-- - Donate: <https://pay.example.com/> ^donate-->\n<!-- - Membership: <https://members.example.com/> ^membership-->`,
      random.chance(0.6) && `## Follow this author\n\n${this.list(random.between(1, 3), () => `<${web.url()}>`)}`,
    ];
  }

  private guide(page: Page): string[] {
    const { random, language, web } = this;
    const block = () => {
      if (random.chance(0.1)) return web.codeBlock();
      if (random.chance(0.1)) return `<iframe width="100%" height="400px" src="${web.url()}" allowfullscreen></iframe>`;
      return language.paragraph(random.between(2, 5), () => this.sentence(page, 0.2));
    };
    return times(random.skewed(4), () => [`## ${language.heading(page.topic)}`, block(), block()]).flat();
  }

  private digest(page: Page): string[] {
    const { random, language } = this;
    const news = () => this.list(random.skewed(5), () => this.sentence(page, 0.9));
    return times(random.between(4, 9), () => `## ${language.heading(page.topic)}\n\n${news()}`);
  }

  private category(page: Page): string[] {
    const entry = () => `${this.link('plugin')}: ${this.language.sentence(page.topic)}`;
    return [`## Plugins in this category\n\n${this.list(this.random.skewed(70), entry)}`];
  }

  private footer(page: Page): string[] {
    const file = `community/wiki/main/${encodeURI(pathOf(page))}`;
    return [
      this.notice('footer'),
      '# This page in the repository',
      `<span class="page-footer">[Edit this page](${FORGE}/${file} "edit-page") | [Copy this page](https://raw.example.com/${file} "copy-page")</span>`,
      `Back to [[${this.hub(5)}]].`,
    ];
  }

  /** A comment that a template leaves, word for word, in every page made from it. */
  private notice(name: string): string {
    const { language } = this;
    const text = this.notices.get(name) ?? `%% ${language.paragraph(2, () => language.sentence([name]))} %%`;
    this.notices.set(name, text);
    return text;
  }

  private sentence({ topic }: Page, linkShare: number): string {
    const { random, language } = this;
    if (!random.chance(linkShare)) return language.sentence(topic);
    const outward = () => `[${language.heading(topic)}](${this.web.url()})`;
    return language.sentence(topic, random.chance(0.6) ? outward() : this.link(random.pick(KINDS_BY_SHARE)));
  }

  private list(count: number, item: () => string): string {
    return linesOf(...times(count, () => `- ${item()}`));
  }

  private link(kind: Kind): string {
    if (this.random.chance(DANGLING_SHARE)) return `[[${this.language.heading(this.language.topic())}]]`;
    const { name, title } = this.target(kind);
    return name === title ? `[[${name}]]` : `[[${name}|${title}]]`;
  }

  private target(kind: Kind): Page {
    return this.random.zipf(this.pagesOf(kind), 200);
  }

  /** One of the few pages that a template links to, and that so have thousands of backlinks. */
  private hub(place: number): string {
    const guides = this.pagesOf('guide');
    return guides[place % guides.length]?.name ?? '';
  }

  /** A very small wiki may lack the kind, and then any page will do. */
  private pagesOf(kind: Kind): readonly Page[] {
    const pages = this.pagesByKind.get(kind);
    return pages?.length ? pages : this.pages;
  }
}

/** A community's wiki: short pages that are mostly filled-in templates, a third of them URLs and HTML. */
export function* communityWiki(random: Random, count: number): Iterable<NoteFile> {
  const author = new WikiAuthor(random, count);
  for (const page of author.pages) yield { path: pathOf(page), text: author.textOf(page) };
}

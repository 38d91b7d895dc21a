import { capitalized, Language } from '../language.js';
import { type Random, times } from '../random.js';
import { ENGLISH } from '../spellings/english.js';
import { TRANSLATIONS } from '../spellings/translations.js';
import { linesOf, type NoteFile, noteText, slugOf, WebText, withDistinctNames } from './parts.js';

const PAGES_IN_A_CHAPTER = 12;
/** A small vault has fewer languages, so that a page still has others to link to. */
const MIN_PAGES = 10;
/** A manual keeps to few words. Their endings make several times as many forms. */
const WORDS_FOR_A_PAGE = 30;
const MEAN_SECTIONS = 7.7;
const LINK_SHARE = 0.27;
const DANGLING_SHARE = 0.02;

/** What a page has in every language. */
interface Outline {
  readonly chapter: string;
  readonly name: string;
  readonly sections: number;
}

interface Page extends Outline {
  readonly topic: readonly string[];
  readonly headings: readonly string[];
}

/** Writes the pages of one language. They link to each other by names that every other language's pages have too. */
class Translator {
  readonly pages: readonly Page[];

  constructor(
    private readonly random: Random,
    private readonly folder: string,
    private readonly language: Language,
    private readonly web: WebText,
    outlines: readonly Outline[],
  ) {
    this.pages = outlines.map((outline) => {
      const topic = language.topic();
      return { ...outline, topic, headings: times(outline.sections, () => language.heading(topic)) };
    });
  }

  fileOf(page: Page): NoteFile {
    const { random, language } = this;
    const frontmatter = linesOf(
      `permalink: ${slugOf(page.chapter)}/${slugOf(page.name)}`,
      random.chance(0.5) && `aliases:\n  - ${language.heading(page.topic)}`,
      random.chance(0.5) && `description: ${language.sentence(page.topic)}`,
      random.chance(0.5) && 'publish: true',
    );
    const sections = page.headings.flatMap((heading) => [
      `${random.chance(0.6) ? '##' : '###'} ${heading}`,
      ...times(random.between(1, 3), () => this.block(page)),
    ]);
    const blocks = [`# ${language.heading(page.topic)}`, this.paragraph(page), ...sections];
    return { path: `${this.pathOf(page)}.md`, text: noteText(frontmatter, blocks) };
  }

  private pathOf({ chapter, name }: Page): string {
    return `${this.folder}/${chapter}/${name}`;
  }

  private block(page: Page): string {
    const { random, language } = this;
    if (random.chance(0.55)) return this.paragraph(page);
    const label = () => language.heading(page.topic, 2);
    const row = () => `| \`${language.contentWord()}\` | ${language.sentence(page.topic)} |`;
    return random.zipf(
      [
        () => linesOf(...times(random.between(2, 5), (step) => `${step + 1}. ${this.sentence(page)}`)),
        () => `> [!${random.zipf(['note', 'tip', 'warning'])}] ${label()}\n> ${this.sentence(page)}`,
        () => linesOf(...times(random.between(2, 5), () => `- ${this.sentence(page)}`)),
        () => this.web.codeBlock(),
        () => linesOf(`| ${label()} | ${label()} |`, '|---|---|', ...times(random.between(2, 6), row)),
      ],
      3,
    )();
  }

  private paragraph(page: Page): string {
    return this.language.paragraph(this.random.between(2, 4), () => this.sentence(page));
  }

  private sentence({ topic }: Page): string {
    const { random, language } = this;
    if (random.chance(LINK_SHARE)) return language.sentence(topic, this.link());
    if (random.chance(0.04)) return language.sentence(topic, `[${language.heading(topic)}](${this.web.url()})`);
    return language.sentence(topic, random.chance(0.25) ? `**${language.heading(topic, 1)}**` : undefined);
  }

  private link(): string {
    const { random, language } = this;
    const page = random.zipf(this.pages, 8);
    if (random.chance(DANGLING_SHARE)) return `[[${language.heading(page.topic)}]]`;
    const target = random.chance(0.9) ? page.name : this.pathOf(page);
    const heading = random.chance(0.35) ? `#${random.pick(page.headings)}` : '';
    const alias = random.chance(0.55) ? `|${language.heading(page.topic, 2)}` : '';
    return `[[${target}${heading}${alias}]]`;
  }
}

/** A product's manual, dense with links, with a folder for each of 35 languages and the same file names in each. */
export function* translatedManual(random: Random, count: number): Iterable<NoteFile> {
  const translations = Object.entries(TRANSLATIONS).slice(0, Math.ceil(count / MIN_PAGES));
  const pageCount = Math.ceil(count / translations.length);
  const vocabularySize = pageCount * WORDS_FOR_A_PAGE;
  const english = new Language(random, ENGLISH, vocabularySize);
  const web = new WebText(random, english);
  const chapters = times(Math.ceil(pageCount / PAGES_IN_A_CHAPTER), () => capitalized(english.contentWord()));
  const outlines = withDistinctNames(pageCount, () => ({
    chapter: random.pick(chapters),
    name: english.heading(english.topic()),
    sections: random.skewed(MEAN_SECTIONS),
  }));
  for (const [place, [folder, spelling]] of translations.entries()) {
    // When the count does not divide evenly, the last languages lack a page.
    const translated = outlines.slice(0, Math.ceil((count - place) / translations.length));
    const language = spelling === ENGLISH ? english : new Language(random, spelling, vocabularySize);
    const translator = new Translator(random, folder, language, web, translated);
    for (const page of translator.pages) yield translator.fileOf(page);
  }
}

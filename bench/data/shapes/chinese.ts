import { capitalized, Language } from '../language.js';
import { type Random, times } from '../random.js';
import { CHINESE } from '../spellings/chinese.js';
import { ENGLISH } from '../spellings/english.js';
import { daysBack, linesOf, type NoteFile, noteText, WebText, withDistinctNames } from './parts.js';

const ARTICLES_IN_A_FOLDER = 60;
const AREAS = ['剪藏', '知识管理', '技术文章', '读书笔记', '生活随笔'];
const NUMERALS = [...'一二三四五六七八九十'];
const MEAN_SECTIONS = 2.9;

interface Article {
  readonly folder: string;
  readonly name: string;
  readonly topic: readonly string[];
}

class ArticleAuthor {
  readonly articles: readonly Article[];
  private readonly chinese: Language;
  private readonly english: Language;
  private readonly web: WebText;
  private readonly tags: readonly string[];
  private readonly writers: readonly string[];

  constructor(
    private readonly random: Random,
    count: number,
  ) {
    this.chinese = new Language(random, CHINESE, 40_000);
    this.english = new Language(random, ENGLISH, 10_000);
    this.web = new WebText(random, this.english);
    const word = () => this.chinese.contentWord();
    this.tags = times(500, () => (random.chance(0.3) ? `${word()}/${word()}` : word() + word()));
    this.writers = times(200, () => (random.chance(0.3) ? this.term() : word() + word()));
    const folders = times(Math.ceil(count / ARTICLES_IN_A_FOLDER), () => `${random.pick(AREAS)}/${word()}${word()}`);
    this.articles = withDistinctNames(count, () => {
      const topic = this.chinese.topic();
      const lead = random.chance(0.3) ? `${this.term()} ` : `${word()}${random.pick(['：', '的', '与', '，'])}`;
      return { folder: random.zipf(folders, 10), name: lead + this.chinese.heading(topic, 7), topic };
    });
  }

  textOf(article: Article): string {
    const sections = times(this.random.skewed(MEAN_SECTIONS), (place) => this.section(article, place));
    return noteText(this.frontmatter(article), [`# ${article.name}`, this.paragraph(article), ...sections]);
  }

  /** Nine keys, in the several styles that web clippers and editors write. */
  private frontmatter({ name, topic }: Article): string {
    const { random, chinese, web } = this;
    const tags = [...new Set(times(random.between(1, 5), () => random.zipf(this.tags, 3)))];
    const writer = random.zipf(this.writers, 3);
    const day = daysBack(random.between(0, 2000));
    const time = `${random.between(10, 23)}:${random.between(10, 59)}:${random.between(10, 59)}`;
    const summary = () => chinese.sentence(topic);
    const description = random.zipf([
      () => summary(),
      () => `"${summary()}"`,
      () => `${random.pick(['>-', '|'])}\n  ${summary()}\n  ${summary()}`,
      () => JSON.stringify(`${chinese.sentence(topic, `"${chinese.contentWord()}"`)}\n${summary()}`),
    ]);
    const extra = random.zipf([
      () => `draft: ${random.chance(0.1)}`,
      () => `cover:\n  image: ${web.imageUrl()}\n  alt: ${chinese.heading(topic)}`,
      () => `评分: ${random.between(2, 9) / 2}`,
      () => `stats: { words: ${random.between(200, 9000)}, likes: ${random.between(0, 999)} }`,
    ]);
    return linesOf(
      `uid: ${day.replaceAll('-', '')}${time.replaceAll(':', '')}`,
      random.chance(0.5) ? `title: ${name}` : `title: "${name}"`,
      random.chance(0.6) ? `author: ${writer}` : `author:\n  - "[[${writer}]]"`,
      `source: ${web.url()}`,
      `created: ${day}${random.chance(0.5) ? ` ${time}` : `T${time}+08:00`}`,
      `category: ${random.zipf(AREAS)}`,
      random.chance(0.5) ? `tags: [${tags.join(', ')}]` : linesOf('tags:', ...tags.map((tag) => `  - ${tag}`)),
      `description: ${description()}`,
      extra(),
    );
  }

  private section(article: Article, place: number): string {
    const { random } = this;
    const number = random.chance(0.3) ? `${NUMERALS[place % NUMERALS.length]}、` : '';
    const heading = `${random.chance(0.7) ? '##' : '###'} ${number}${this.chinese.heading(article.topic, 5)}`;
    return [heading, ...times(random.between(1, 5), () => this.block(article))].join('\n\n');
  }

  private block(article: Article): string {
    const { random, web } = this;
    if (random.chance(0.7)) return this.paragraph(article);
    if (random.chance(0.3)) return `![${this.chinese.heading(article.topic)}](${web.imageUrl()})`;
    if (random.chance(0.2)) return web.codeBlock();
    const marker = random.zipf(['-', '1.', '>']);
    return linesOf(...times(random.between(2, 5), () => `${marker} ${this.sentence(article)}`));
  }

  private paragraph(article: Article): string {
    return this.chinese.paragraph(this.random.between(2, 6), () => this.sentence(article));
  }

  private sentence({ topic }: Article): string {
    const { random, chinese } = this;
    const inset = random.zipf(
      [
        () => (random.chance(0.6) ? ` ${this.term()} ` : this.term()),
        () => times(random.between(2, 4), () => chinese.contentWord()).join('、'),
        () => `“${chinese.heading(topic, 2)}”`,
        () => `**${chinese.heading(topic)}**`,
        () => ` ${random.between(2, 2025)} `,
        () => `（${this.term()}）`,
        () => `[[${random.zipf(this.articles, 20).name}]]`,
        () => `[${chinese.heading(topic)}](${this.web.url()})`,
        () => `《${chinese.heading(topic)}》`,
      ],
      3,
    );
    const text = chinese.sentence(topic, random.chance(0.5) ? inset() : undefined);
    return random.chance(0.15) ? text.slice(0, -1) + random.pick([...'？！；：']) : text;
  }

  private term(): string {
    return capitalized(this.english.contentWord());
  }
}

/** Chinese articles as they are clipped from the web, with some Latin terms and rich frontmatter. */
export function* chineseArticles(random: Random, count: number): Iterable<NoteFile> {
  const author = new ArticleAuthor(random, count);
  for (const article of author.articles)
    yield { path: `${article.folder}/${article.name}.md`, text: author.textOf(article) };
}

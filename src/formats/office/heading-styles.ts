import { type Attributes, attribute, type XmlVisitor } from './xml.js';

const LEVELS = 9;
/** Styles can be based on each other in a circle. */
const LONGEST_CHAIN = 16;

interface Style {
  /** 0 for body text; undefined to follow `basedOn`. */
  level?: number;
  basedOn?: string;
}

/** Outline levels count from 0, and 9 means body text. */
export function levelOfOutline(value: string): number {
  return Number(value) < LEVELS ? Number(value) + 1 : 0;
}

/** Which paragraph styles are headings. Ids are translated (`Ttulo1`), but the names of built-in styles never are. */
export class HeadingStyles implements XmlVisitor {
  readonly #styles = new Map<string, Style>();
  #current: Style = {};

  open(name: string, attributes: Attributes): void {
    const value = attribute(attributes, 'val') ?? '';
    if (name === 'style') {
      this.#current = {};
      this.#styles.set(attribute(attributes, 'styleId') ?? '', this.#current);
    } else if (name === 'name') this.#current.level = levelOfName(value);
    else if (name === 'outlineLvl') this.#current.level ??= levelOfOutline(value);
    else if (name === 'basedOn') this.#current.basedOn = value;
  }

  /** From 1; 0 for body text. */
  levelOf(styleId: string): number {
    let id: string | undefined = styleId;
    for (let step = 0; id !== undefined && step < LONGEST_CHAIN; step++) {
      const style = this.#styles.get(id);
      const level = style?.level ?? levelOfName(id);
      if (level !== undefined) return level;
      id = style?.basedOn;
    }
    return 0;
  }
}

function levelOfName(name: string): number | undefined {
  const digit = /^heading ?([1-9])$/i.exec(name)?.[1];
  return digit ? Number(digit) : undefined;
}

import type { LineRange } from '../../support/lines.js';

/** A definition. Its range takes in its doc comment, decorators and attributes. */
export interface CodeSymbol extends LineRange {
  /** The names that lead to it, its own last: `['Cart', 'total']`. */
  readonly path: readonly string[];
  readonly kind: string;
  /** From 1. Unlike `path`, it counts only what encloses the definition in the text. */
  readonly level: number;
  /** A field, a prototype or something local: found by name, but left out of outlines and second to any namesake. */
  readonly minor: boolean;
}

/** The names in `Cart.total`, `Cart::total`, `Cart#total()`, `Shop\Cart->total`, `(*Cart).total` and `Cart<T> > total`. */
export function splitName(name: string): string[] {
  const operator = /\boperator\b.*/s.exec(name);
  if (operator) return [...splitName(name.slice(0, operator.index)), operator[0].replace(/\s+/g, '')];
  return name
    .replace(/<.*?>+(?=::|\.|\s|$)|(?<=\w)(\[.*\]|\(.*\)$)/gs, '')
    .split(/::|->|[.\\>]|(?<=\w)#/)
    .map((segment) => segment.replace(/^[\s(*&'"]+|[\s)'"]+$/g, ''))
    .filter((segment) => segment !== '' && segment !== 'prototype');
}

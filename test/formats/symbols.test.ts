import { afterAll, describe, expect, test } from 'vitest';
import { Extractor } from '../../src/formats/extractor.js';
import { findSymbols } from '../../src/formats/symbols/find.js';
import { grammarOf } from '../../src/formats/symbols/grammars.js';

const extractor = new Extractor();
afterAll(() => extractor.close());

// Each source is a list of pieces. A piece that is a pair is what asking for its name must give, exactly.
const SOURCES = {
  'a.ts': [
    'const brace = "}"; // not a doc comment',
    ['soma', '/** Adds. */\nexport function soma(\n  a: number,\n) {\n  const local = `}`;\n  return <T>local;\n}'],
    '// A loose remark.\n',
    ['parse', 'function parse(a: string): 1;\nfunction parse(a: number): 2;\nfunction parse(a) {\n  return a;\n}'],
    ['double', '// Twice.\n// Really.\nexport const double = async (a) =>\n  a * 2;'],
    ['Widget', '/** A widget. */\n@Component({\n  tag: "x",\n})\nexport default class Widget {}'],
    'abstract class Cart<T> {',
    ['Cart.size', '  @Input() size = 1;'],
    ['Cart.total', '  /** Sum. */\n  @memo()\n  @log\n  total(): number {\n    return 1;\n  }'],
    ['Cart#price()', '  get price() { return 1; }\n  set price(v) {}'],
    ['Cart.#hide', '  #hide() {}'],
    ['onClick', '  onClick = () => {\n  };'],
    '}',
    ['Shape', 'export interface Shape {\n  area(): number;\n}'],
    ['Id', 'type Id =\n  | string\n  | number;'],
    ['$', 'const $ = () => 1;'],
    ['ambient', 'declare function ambient(): void;'],
  ],
  'a.jsx': [
    ['App', "/* \u{1f600} */\nexport const App = memo(() => {\n  return <p>it's {'}'}</p>;\n});"],
    ['Queue.push', 'Queue.prototype.push = function (a) {\n  return /}/.test(a);\n};'],
    ['start', 'module.exports.start = () => {};'],
    'const api = {',
    ['api.get', '  get: function () {\n  },'],
    ['put', '  async *put() {},'],
    '};',
    ['default', 'export default function () {\n}'],
  ],
  'a.py': [
    ['LIMIT', 'LIMIT = {\n  1: 2,\n}'],
    'class A:',
    [
      'A.run',
      '    # Cached.\n    @cached(\n        1)\n    async def run(\n        self,\n    ):\n        """x\ndef no():\n"""\n        return 1',
    ],
    '',
    '    class Inner:',
    ['Inner.stop', '        def stop(self): pass'],
    '',
    ['run', 'def run():\n    pass'],
  ],
  'a.go': [
    'package a\n',
    ['Stack', '// Stack holds.\ntype Stack[T any] struct {\n\titems []T\n}'],
    ['Stack.Push', '// Push adds.\nfunc (s *Stack[T]) Push(v T) {\n\t_ = `}`\n}'],
    ['(*Queue).Push', 'func (q Queue) Push() {}'],
    'const (',
    ['Low', '\t// Low is least.\n\tLow = iota'],
    '\tHigh\n)',
  ],
  'a.rs': [
    '//! The crate.',
    ['Point', '/// A point.\n#[derive(Debug)]\npub struct Point<T> {\n    x: T,\n}'],
    "impl<'a, T> fmt::Display for Point<T> {",
    ['Point::fmt', "    /// Shows.\n    #[inline]\n    fn fmt(&'a self) -> char {\n        '}'\n    }"],
    '}',
    ['square', '#[macro_export]\nmacro_rules! square {\n    ($a:expr) => { $a * $a };\n}'],
  ],
  'A.java': [
    'class A {',
    ['MAX', '  /** Most. */\n  static final int MAX =\n    3;'],
    ['A.A', '  A() {}'],
    [
      'twice',
      '  /** Twice. */\n  @Override\n  public static <T> List<T> twice(int a)\n      throws E {\n    return "}";\n  }\n\n  int twice() {}',
    ],
    ['A.Pair', '  record Pair(int a) {}'],
    '}',
  ],
  'a.c': [
    'static char *copy(const char *s);',
    ['MAX', '#define MAX(a, b) \\\n  ((a) > (b) ? (a) : (b))'],
    ['node_t', '/* A node. */\ntypedef struct node {\n  int new;\n} node_t;'],
    ['handler', 'typedef int (*handler)(void);'],
    '#ifdef X',
    ['copy', '/* Copies. */\nstatic char *\ncopy(const char *s)\n{\n  struct node *new = 0;\n  return "}";\n}'],
    '#endif',
  ],
  'a.cpp': [
    'namespace geo {\nclass GEO_API Box : Shape {\n  Q_OBJECT',
    ['Box::size', '  int size() const { return 1; }'],
    ' public:\n  int area() const;',
    ['Box::~Box', '  ~Box() {}'],
    ['operator==', '  bool operator==(const Box& o) const { return true; }'],
    '};',
    ['geo.Box.area', '// Area.\nint Box::area() const {\n  return 1;\n}'],
    ['List::first', 'template <typename T>\n[[nodiscard]] T& List<T>::first() {\n}'],
    '}',
  ],
  'A.cs': [
    'namespace Shop.Web;\npublic class Cart {',
    [
      'Cart.Total',
      '  /// <summary>Sum.</summary>\n  [HttpGet("}")]\n  public async Task<int> Total<T>(int a)\n  {\n    return $"{a}}}";\n  }',
    ],
    ['Count', '  public int Count { get; set; }'],
    ['Twice', '  static int Twice(int a) =>\n    a * 2;'],
    ['_items', '  [NonSerialized]\n  private int _items = 0;'],
    '}',
    ['Item', 'public record Item(string Name);'],
  ],
  'a.php': [
    '<p>page</p>\n<?php\nnamespace App;\nclass Cart {',
    ['Cart::$items', '  private array $items = [];'],
    ['Cart->total', '  /** Sum. */\n  #[Route("/")]\n  public static function total(): int {\n    return "}";\n  }'],
    '}',
    ['helper', '# Helps.\nfunction helper() {}'],
  ],
};

describe.each(Object.entries(SOURCES))('%s', (file, pieces) => {
  const source = pieces.map((piece) => (typeof piece === 'string' ? piece : piece[1])).join('\n');

  test.each(pieces.filter((piece) => typeof piece !== 'string'))('%s comes whole', async (name, text) => {
    const [symbol] = findSymbols(await extractor.symbols(grammarOf(file), source), name);
    const lines = source.split('\n').slice(symbol.start - 1, symbol.end);
    expect(lines.join('\n')).toBe(text);
  });
});

test('a syntax error hides only its own definition', async () => {
  const symbols = await extractor.symbols('python', 'def good():\n    pass\n\nx = = 1\n\ndef after():\n    pass\n');
  expect(findSymbols(symbols, 'after')).toMatchObject([{ start: 6, end: 7 }]);
});

test('words in strings and comments, and local variables, are no symbols', async () => {
  const symbols = await extractor.symbols('typescript', '// function a() {}\nfunction b() { const c = "class D {}"; }');
  expect(symbols.map(({ path }) => path)).toEqual([['b']]);
});

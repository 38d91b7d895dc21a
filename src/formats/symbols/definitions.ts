import type { Node } from 'web-tree-sitter';
import type { Grammar } from './grammars.js';

export interface Definition {
  readonly kind: string;
  /** As written, so perhaps qualified: `Cart::total`. */
  readonly name: string | undefined;
}

/** A kind alone means that the node's `name` field has the name. A function gives undefined for a mere use. */
type Rule = string | ((node: Node) => Definition | undefined);

export interface Syntax {
  /** By node type. */
  readonly rules: Readonly<Record<string, Rule>>;
  /** Parents that belong to the definition inside them, as `export` does. */
  readonly wrappers: readonly string[];
}

const field = (node: Node | null | undefined, name: string) => node?.childForFieldName(name) ?? undefined;
const named = (kind: string, node: Node | null | undefined): Definition => ({ kind, name: node?.text });
const child = (node: Node, type: string) => node.namedChildren.find((candidate) => candidate?.type === type);

const FUNCTION_VALUES = ['arrow_function', 'function_expression', 'generator_function'];

/** What a script makes by giving `value` a name; `otherwise` if it is plain data. */
function scriptValue(name: Node | undefined, value: Node | undefined, otherwise?: string): Definition | undefined {
  if (name?.type.endsWith('_pattern') || name?.type === 'subscript_expression') return undefined;
  const kind = FUNCTION_VALUES.includes(value?.type ?? '') ? 'function' : value?.type === 'class' ? 'class' : otherwise;
  return kind ? named(kind, name) : undefined;
}

function defaultExport(kind: string): Rule {
  return (node) => (node.parent?.type === 'export_statement' ? { kind, name: 'default' } : undefined);
}

const SCRIPT: Syntax = {
  rules: {
    function_declaration: 'function',
    generator_function_declaration: 'function',
    function_signature: 'function',
    class_declaration: 'class',
    abstract_class_declaration: 'class',
    interface_declaration: 'interface',
    type_alias_declaration: 'type',
    enum_declaration: 'enum',
    internal_module: 'namespace',
    module: 'namespace',
    method_definition: 'method',
    method_signature: 'method',
    abstract_method_signature: 'method',
    property_signature: 'field',
    public_field_definition: (node) => scriptValue(field(node, 'name'), field(node, 'value'), 'field'),
    variable_declarator: (node) => scriptValue(field(node, 'name'), field(node, 'value'), 'variable'),
    pair: (node) => scriptValue(field(node, 'key'), field(node, 'value')),
    assignment_expression(node) {
      const value = field(node, 'right');
      const definition = scriptValue(field(node, 'left'), value);
      const name = definition?.name?.replace(/^(this|(module\.)?exports)\./, '');
      return definition && { ...definition, name: (name === 'module.exports' && field(value, 'name')?.text) || name };
    },
    arrow_function: defaultExport('function'),
    function_expression: defaultExport('function'),
    class: defaultExport('class'),
  },
  wrappers: [
    'export_statement',
    'ambient_declaration',
    'lexical_declaration',
    'variable_declaration',
    'expression_statement',
  ],
};

const PYTHON: Syntax = {
  rules: {
    function_definition: 'function',
    class_definition: 'class',
    type_alias_statement: (node) => named('type', field(node, 'left')),
    assignment(node) {
      const target = field(node, 'left');
      return target?.type === 'identifier' ? named('variable', target) : undefined;
    },
  },
  wrappers: ['decorated_definition', 'expression_statement'],
};

const GO: Syntax = {
  rules: {
    function_declaration: 'function',
    method_declaration(node) {
      const receiver = field(node, 'receiver')?.descendantsOfType('type_identifier')[0];
      return { kind: 'method', name: `${receiver?.text ?? ''}.${field(node, 'name')?.text}` };
    },
    method_elem: 'method',
    type_spec: 'type',
    type_alias: 'type',
    const_spec: 'constant',
    var_spec: 'variable',
    field_declaration: 'field',
  },
  wrappers: ['type_declaration', 'const_declaration', 'var_declaration'],
};

const RUST: Syntax = {
  rules: {
    function_item: 'function',
    function_signature_item: 'function',
    struct_item: 'struct',
    enum_item: 'enum',
    union_item: 'union',
    trait_item: 'trait',
    impl_item(node) {
      const type = field(node, 'type');
      return named('impl', type?.descendantsOfType('type_identifier')[0] ?? type);
    },
    mod_item: 'namespace',
    type_item: 'type',
    const_item: 'constant',
    static_item: 'variable',
    macro_definition: 'macro',
    field_declaration: 'field',
  },
  wrappers: [],
};

const CLASS_MEMBERS = {
  class_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  method_declaration: 'method',
} as const;

const JAVA: Syntax = {
  rules: {
    ...CLASS_MEMBERS,
    record_declaration: 'record',
    annotation_type_declaration: 'interface',
    annotation_type_element_declaration: 'method',
    constructor_declaration: 'constructor',
    compact_constructor_declaration: 'constructor',
    enum_constant: 'field',
    variable_declarator: 'field',
  },
  wrappers: ['field_declaration', 'constant_declaration', 'local_variable_declaration'],
};

const C_SHARP: Syntax = {
  rules: {
    ...CLASS_MEMBERS,
    namespace_declaration: 'namespace',
    struct_declaration: 'struct',
    record_declaration: 'record',
    delegate_declaration: 'type',
    constructor_declaration: 'constructor',
    destructor_declaration: (node) => ({ kind: 'method', name: `~${field(node, 'name')?.text}` }),
    operator_declaration: (node) => ({ kind: 'method', name: `operator ${field(node, 'operator')?.text}` }),
    conversion_operator_declaration: (node) => ({ kind: 'method', name: `operator ${field(node, 'type')?.text}` }),
    indexer_declaration: () => ({ kind: 'property', name: 'this' }),
    property_declaration: 'property',
    event_declaration: 'property',
    local_function_statement: 'function',
    variable_declarator: 'field',
  },
  wrappers: ['variable_declaration', 'field_declaration', 'event_field_declaration', 'global_statement'],
};

const PHP: Syntax = {
  rules: {
    ...CLASS_MEMBERS,
    namespace_definition: (node) => field(node, 'body') && named('namespace', field(node, 'name')),
    trait_declaration: 'trait',
    function_definition: 'function',
    const_element: (node) => named('constant', child(node, 'name')),
    property_element: 'field',
  },
  wrappers: ['const_declaration', 'property_declaration'],
};

/** C wraps a name in its type: `(*handlers[4])(int)`. */
function declared(node: Node): { name: string | undefined; isFunction: boolean } {
  let isFunction = false;
  let inner = field(node, 'declarator');
  while (inner?.type.endsWith('_declarator')) {
    if (inner.type !== 'parenthesized_declarator') isFunction = inner.type === 'function_declarator';
    inner = field(inner, 'declarator') ?? inner.firstNamedChild ?? undefined;
  }
  return { name: inner?.text, isFunction };
}

function declaration(dataKind: string): Rule {
  return (node) => {
    const { name, isFunction } = declared(node);
    return { kind: isFunction ? 'prototype' : dataKind, name };
  };
}

function withBody(kind: string): Rule {
  return (node) => field(node, 'body') && named(kind, field(node, 'name'));
}

const CPP: Syntax = {
  rules: {
    function_definition: (node) => ({ kind: 'function', name: declared(node).name }),
    declaration: declaration('variable'),
    field_declaration: declaration('field'),
    type_definition: (node) => ({ kind: 'type', name: declared(node).name }),
    alias_declaration: 'type',
    concept_definition: 'type',
    class_specifier: withBody('class'),
    struct_specifier: withBody('struct'),
    union_specifier: withBody('union'),
    enum_specifier: withBody('enum'),
    namespace_definition: 'namespace',
    preproc_def: 'macro',
    preproc_function_def: 'macro',
  },
  wrappers: ['template_declaration', 'friend_declaration', 'linkage_specification', 'type_definition'],
};

export const SYNTAX: Readonly<Record<Grammar, Syntax>> = {
  typescript: SCRIPT,
  tsx: SCRIPT,
  python: PYTHON,
  go: GO,
  rust: RUST,
  java: JAVA,
  cpp: CPP,
  'c-sharp': C_SHARP,
  php: PHP,
};

export function definitionOf(node: Node, { rules }: Syntax): Definition | undefined {
  const rule = rules[node.type];
  return typeof rule === 'string' ? named(rule, field(node, 'name')) : rule?.(node);
}

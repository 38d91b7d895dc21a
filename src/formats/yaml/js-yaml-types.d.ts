import 'js-yaml';

// js-yaml exports its built-in types for custom schemas, but its typings leave them out.
declare module 'js-yaml' {
  export const types: Record<'int' | 'float', Type>;
}

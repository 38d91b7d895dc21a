import { writeInto } from './files.js';
import { capitalized, Language } from './language.js';
import { Random, times } from './random.js';

const SEED = 2;
const FILES_IN_A_FOLDER = 25;

type Definition = (name: string, comment: string, statements: string[]) => string;

const DEFINITIONS: Readonly<Record<string, Definition>> = {
  ts: (name, comment, statements) =>
    `/** ${comment} */\nexport function ${name}(input: string) {\n${statements.map((line) => `  const ${line};\n`).join('')}}\n`,
  py: (name, comment, statements) =>
    `def ${name}(input):\n    """${comment}"""\n${statements.map((line) => `    ${line}\n`).join('')}`,
  java: (name, comment, statements) =>
    `// ${comment}\npublic static void ${name}(String input) {\n${statements.map((line) => `  var ${line};\n`).join('')}}\n`,
};

/** Source files of about 3 KB in nested packages, with compound identifiers and comments in prose. */
export function writeCodeFolder(folder: string, count: number): void {
  const random = new Random(SEED);
  const language = new Language(random);
  const packages = times(
    Math.ceil(count / FILES_IN_A_FOLDER),
    (index) => `packages/package${index % 20}/src/${language.contentWord()}`,
  );
  for (let index = 0; index < count; index++) {
    const topic = language.topic();
    const identifier = () => random.zipf(topic) + capitalized(language.contentWord());
    const statement = () => `${identifier()} = ${identifier()}(input, ${random.between(0, 99)})`;
    const [extension, define] = random.pick(Object.entries(DEFINITIONS));
    const definitions = times(random.between(2, 12), () =>
      define(identifier(), language.sentence(topic), times(random.between(2, 9), statement)),
    );
    writeInto(folder, `${random.pick(packages)}/${identifier()}${index}.${extension}`, definitions.join('\n'));
  }
}

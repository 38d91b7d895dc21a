import { cpSync, readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { packageFile } from '../../src/support/package-files.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';
import { hermes, home } from './stand-in.js';

const MANIFEST = readFileSync(packageFile('plugin.yaml'), 'utf8');

it('registers what plugin.yaml provides, and starts nothing', () => {
  const [tools, hooks, commands, pids] = hermes(
    'report(list(ctx.tools), list(ctx.hooks), list(ctx.commands), worker_pids())',
  );
  expect(tools.toSorted()).toEqual(load(MANIFEST).provides_tools.toSorted());
  expect([hooks, commands, pids]).toEqual([load(MANIFEST).provides_hooks, ['journal'], []]);
});

it('answers /journal for a person, and off the event loop', () => {
  const scenario = `
    async def in_gateway():
        return await ctx.commands["journal"]("heron")
    report(asyncio.run(in_gateway()), ctx.commands["journal"]("zebra"), ctx.commands["journal"](" "))`;
  expect(hermes(scenario, { homes: [tempFolder({ 'brain/2026-03-04.md': 'The heron came back.\n' })] })).toEqual([
    '2026-03-04, 2026-03-04.md:1-1\n> The heron came back.',
    expect.stringMatching(/^No match for: zebra(?!.*(?:hint:|also))/s),
    expect.stringMatching(/^1 note and 1 file/),
  ]);
});

it("keeps excluded files from Hermes' file tools, and all notes while the settings cannot be read", () => {
  const scenario = `
    private, plain = f"{homes[0]}/brain/private/a.md", f"{homes[0]}/brain/heron.md"
    def shown(**fields):
        return ctx.hooks["transform_tool_result"](tool_name="search_files", result=json.dumps(fields) + " [Hint]")
    blocked = [is_blocked(path) for path in (private, plain, "brain/heron.md")]
    found = [
        shown(total_count=3, matches_text=f"{private}\\n  1: x\\n  2: y\\n{plain}\\n  1: z"),
        shown(total_count=1, matches=[{"path": private, "content": "x"}]),
        shown(total_count=1, files=[plain]),
    ]
    with open(f"{homes[0]}/node-search/config.yaml", "a") as file:
        file.write("\\nrots: 1")
    report(blocked, found, [is_blocked(path) for path in (private, plain, f"{homes[0]}/node-search/config.yaml")])`;
  const files = { 'brain/private/a.md': '', 'node-search/config.yaml': 'excluded_folders: [private]' };
  const homes = [home('heron', files)];
  // The stand-in cannot say where a relative path starts.
  expect(hermes(scenario, { homes })).toEqual([
    [true, false, true],
    [
      `{"total_count": 1, "matches_text": "${homes[0]}/brain/heron.md\\n  1: z"} [Hint]`,
      '{"total_count": 0} [Hint]',
      null,
    ],
    [true, true, false],
  ]);
});

it('keeps the exclusions in a copy of a profile, but lets the original give them up', () => {
  const notes = tempFolder({ 'a.md': '', 'private/b.md': '', 'late/c.md': '' });
  const original = tempFolder({ 'node-search/config.yaml': 'excluded_folders: [private]' });
  const served = (profile) =>
    hermes('report(*sorted(names()))', { homes: [profile], env: { NODE_SEARCH_ROOT: notes } });
  served(original);
  writeFiles(original, { 'node-search/config.yaml': 'excluded_folders: [late]' });
  const copy = tempFolder();
  cpSync(`${original}/skills`, `${copy}/skills`, { recursive: true });
  expect([served(copy), served(original)]).toEqual([['a.md'], ['a.md', 'private/b.md']]);
  writeFiles(original, { 'node-search/config.yaml': '' });
  expect(served(copy)).toEqual(['a.md']);
});

it('gives no answer that Hermes would take for a failure, or turn into a file', () => {
  const files = {
    'brain/Errors.md': 'egret',
    'brain/log.md': 'stork "failed"',
    'brain/long.md': 'some words\n'.repeat(9000),
  };
  const scenario = `
    long = call("vault_get_section", file="long.md", line_start=1, line_end=9000, max_chars=100000)
    report(call("vault_search", query="egret"), call("vault_search", query="stork"), len(long))`;
  const [named, quoted, length] = hermes(scenario, { homes: [tempFolder(files)] });
  expect([named, quoted.indexOf('"failed"') >= 500]).toEqual(['\nErrors.md:1:egret', true]);
  expect(length).toSatisfy((chars) => chars > 30_000 && chars <= 38_400);
});

it("tells the model of the tools, unless setup's skill does", () => {
  const told = (files) => hermes('report(ctx.hooks["pre_llm_call"]())', { homes: [tempFolder(files)] })[0];
  expect([told({}), told({ 'skills/node-search/SKILL.md': '' })]).toEqual([
    { context: expect.stringMatching(/vault_search.*tool_call/) },
    null,
  ]);
});

it('indexes the notes when a conversation starts, but only on a platform that may have them', () => {
  const scenario = `
    import os, pathlib, time
    use_platform("webhook")
    ctx.hooks["pre_llm_call"]()
    closed = worker_pids()
    use_platform("discord")
    ctx.hooks["pre_llm_call"]()
    started = worker_pids()
    while not list(pathlib.Path(os.environ["NODE_SEARCH_CACHE"]).parent.glob("*.snapshot")):
        time.sleep(0.05)
    report(closed, len(started), json.loads(call("node_search", scope=".", query="md"))["stats"]["parsed"])`;
  expect(hermes(scenario, { homes: [home('heron')] })).toEqual([[], 1, 1]);
});

it('keeps references to their conversation, and prefixes the tools that it names', () => {
  const scenario = `
    reference = call("vault_search_journal", query="heron").split('reference="')[1].split('"')[0]
    command = ctx.commands["journal"]
    shortcuts = [command("heron"), command(" ")]
    own, other = [call("vault_read_excerpt", session, reference=reference) for session in ("one", "two")]
    call("vault_search_journal", query="heron")
    report(*shortcuts, own, other, call("vault_read_excerpt", reference=reference))`;
  expect(hermes(scenario, { homes: [home('heron')] })).toEqual([
    expect.stringContaining('> The heron came back.'),
    expect.stringContaining('1 note'),
    expect.stringContaining('| The heron came back.'),
    expect.stringContaining('"success":false'),
    expect.stringMatching(/"expired".*vault_get_section/),
  ]);
});

import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, it, vi } from 'vitest';
import { hermesHome } from '../../src/config/folders.js';
import { TOOL_NAMES } from '../../src/config/tool-names.js';
import { packageFile } from '../../src/support/package-files.js';
import { cleanEnv } from '../support/built.js';
import { tempFolder, writeFiles } from '../support/temp-folder.js';

const PYTHON = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
const STAND_IN = readFileSync(packageFile('test/hermes/host.py'), 'utf8');
const MANIFEST = readFileSync(packageFile('plugin.yaml'), 'utf8');

const home = (name, more = {}) => tempFolder({ [`brain/${name}.md`]: `The ${name} came back.\n`, ...more });

/** The plugin's sources, with nothing built. */
function unbuilt(more = {}) {
  const plugin = tempFolder(more);
  for (const name of ['plugin.yaml', '__init__.py', 'hermes_plugin']) {
    cpSync(packageFile(name), `${plugin}/${name}`, { recursive: true });
  }
  return plugin;
}

function hermes(scenario, { homes = [], env = {}, plugin = packageFile() } = {}) {
  const indent = /^\n( *)/.exec(scenario)?.[1] ?? '';
  const input = STAND_IN + scenario.replaceAll(`\n${indent}`, '\n');
  const options = {
    input,
    env: cleanEnv({ HERMES_HOME: homes[0] ?? '', ...env }),
    encoding: 'utf8',
    timeout: 50_000,
  } as const;
  const { stdout, stderr } = spawnSync(PYTHON, ['-B', '-', plugin, ...homes], options);
  expect(stderr).not.toContain('Traceback');
  return JSON.parse(stdout);
}

it('registers what plugin.yaml provides, and starts nothing', () => {
  const [tools, hooks, commands, pids] = hermes(
    'report(list(ctx.tools), list(ctx.hooks), list(ctx.commands), worker_pids())',
  );
  expect(tools.toSorted()).toEqual(load(MANIFEST).provides_tools.toSorted());
  expect([hooks, commands, pids]).toEqual([load(MANIFEST).provides_hooks, ['journal'], []]);
});

it("takes the toolset that the person names, but never one of Hermes' own", () => {
  const toolset = (NODE_SEARCH_TOOLSET, plugin = packageFile()) =>
    hermes('report(*{tool.toolset for tool in ctx.tools.values()})', { plugin, env: { NODE_SEARCH_TOOLSET } }).join();
  expect([toolset('notes'), toolset(''), toolset('File'), toolset('hermes-cli'), toolset('file', unbuilt())]).toEqual([
    'notes',
    ...Array(4).fill('node-search'),
  ]);
});

it('serves no platform that Hermes or the owner keeps from local files, until the owner says so', () => {
  const scenario = `
    def served(platform, **config):
        use_platform(platform, **config)
        return "".join("y" if "heron.md" in text else "n" for text in (str(names()), ctx.commands["journal"]("heron")))
    answers = {
        "discord": served("discord"),
        "webhook": served("webhook", platform_toolsets={"webhook": ["node-search"]}),
        "kiosk": served("kiosk"),
        "file off": served("discord", platform_toolsets={"discord": ["web"]}),
        "file off everywhere": served("discord", agent={"disabled_toolsets": ["file"]}),
        "file off, ours listed": served("discord", platform_toolsets={"discord": ["node-search"]}),
        "file off, opened": served("slack", platform_toolsets={"slack": ["web"]}),
        "ours off": served("discord", platform_toolsets={"discord": ["file"]}, known_plugin_toolsets={"discord": ["node-search"]}),
        "ours off everywhere": served("discord", agent={"disabled_toolsets": ["node-search"]}),
    }
    os.environ["NODE_SEARCH_OPEN_PLATFORMS"] = "kiosk, Webhook"
    report({**answers, "opened": served("webhook"), "unnamed": served("")})`;
  // Each answer is for a tool, then for /journal. Hermes itself withholds the tools of a toolset that is off.
  const homes = [home('heron', { 'node-search/open-platforms': '\uFEFFSlack\r\nsms\r\n' })];
  expect(hermes(scenario, { homes })).toEqual([
    {
      discord: 'yy',
      webhook: 'nn',
      kiosk: 'nn',
      'file off': 'nn',
      'file off everywhere': 'nn',
      'file off, ours listed': 'nn',
      'file off, opened': 'yy',
      'ours off': 'yn',
      'ours off everywhere': 'yn',
      opened: 'yy',
      unnamed: 'nn',
    },
  ]);
});

it("refuses every call of a platform that the owner closed, and knows the terminal's other names", () => {
  const scenario = `
    def said(platform):
        use_platform(platform, platform_toolsets={"cli": ["web"]})
        return [str(names()), ctx.commands["journal"]("heron")]
    report(*said("discord"), *said("webhook"), *said("local"))`;
  const homes = [home('heron', { 'node-search/closed-platforms': '\uFEFFDiscord\r\nwebhook\r\n' })];
  const env = { NODE_SEARCH_OPEN_PLATFORMS: 'webhook,tui' };
  const expected = ['closed to discord', 'closed to webhook', 'heron.md'].map((text) => expect.stringContaining(text));
  expect(hermes(scenario, { homes, env })).toEqual(expected.flatMap((one) => [one, one]));
});

it("takes its name out of a saved list at exit only where that is safe, and in the profile's own file", () => {
  const scenario = `
    import atexit, pathlib
    file = pathlib.Path(homes[0], "config.yaml")
    sys.modules["plugin.hermes_plugin.listing"]._without_entry = lambda text, section, platform: f"{text}-"
    def left(*, resolve=lambda config, platform: set(), home_at_exit=homes[0]):
        file.write_text("saved")
        sys.modules["hermes_cli.tools_config"] = types.SimpleNamespace(_get_platform_tools=resolve)
        os.environ["HERMES_HOME"] = homes[0]
        atexit._clear()
        plugin.register(ctx)
        os.environ["HERMES_HOME"] = home_at_exit
        use_platform("discord", platform_toolsets={"discord": ["node-search"]})
        atexit._run_exitfuncs()
        return file.read_text()
    report(
        left(),
        left(resolve=lambda config, platform: config["platform_toolsets"][platform]),
        left(home_at_exit=homes[1]),
        left(resolve=lambda config, platform: file.write_text("saved again")),
    )`;
  expect(hermes(scenario, { homes: [home('heron'), home('egret')] })).toEqual([
    'saved--',
    'saved',
    'saved',
    'saved again',
  ]);
});

it('names the profile in the command that opens a platform', () => {
  const top = tempFolder({ 'profiles/work/.env': '' });
  const refusal = (profile) => hermes('use_platform("webhook")\nreport(names())', { homes: [profile] })[0];
  expect([top, `${top}/profiles/work`].map((profile) => refusal(profile).split('run: ')[1])).toEqual([
    'hermes --profile default node-search open webhook',
    'hermes --profile work node-search open webhook',
  ]);
});

it.each([
  ['cron', ''],
  ['discord', 'discord'],
])('knows a conversation of %s and its subagent where Hermes names no platform', (platform, dispatched) => {
  const scenario = `
    config = {"platform_toolsets": {"${platform}": ["web"]}}
    def refusal(session, task):
        return json.loads(ctx.tools["node_search"].handler({"scope": "."}, session_id=session, task_id=task))["error"]
    use_platform("${dispatched}", **config)
    ctx.hooks["pre_llm_call"](platform="${platform}", session_id="first", task_id="task", turn_id="turn")
    use_platform("", **config)
    ctx.hooks["subagent_start"](parent_session_id="compressed", parent_turn_id="turn", child_session_id="child")
    ctx.hooks["pre_llm_call"](platform="subagent", session_id="child", task_id="child task")
    said = [refusal(*ids) for ids in (("first", None), ("compressed", "task"), ("later", "child task"), ("other", None))]
    sys.modules["plugin.hermes_plugin.conversations"]._MAX_IDS = 1
    ctx.hooks["pre_llm_call"](platform="cron", session_id="newest")
    report(*said, refusal("first", None))`;
  expect(hermes(scenario, { homes: [home('heron')] })).toEqual([
    ...Array(3).fill(expect.stringContaining(`closed to ${platform}`)),
    ...Array(2).fill(expect.stringContaining('did not say which platform')),
  ]);
});

it.each([
  ['an install in one step', {}, '', ['discord', 'slack']],
  ['a clone', { 'src/index.ts': '' }, '', ['cli', 'discord', 'slack']],
  ['a clone in a toolset of its own', { 'src/index.ts': '' }, 'notes', ['discord', 'slack']],
  ['setup', { 'install.json': '{"closedPlatforms":["cli","discord"]}' }, '', ['discord']],
  ['setup, with file off everywhere', { 'install.json': '{"closedPlatforms":["*"]}' }, '', ['discord', 'slack']],
  ['an upgrade in a toolset of its own', { 'install.json': '{"wasInFile":true}' }, 'notes', ['discord', 'slack']],
  ['setup, with file named', { 'install.json': '{"closedPlatforms":[]}' }, 'file', ['cli', 'discord', 'slack']],
  ['an upgrade', { 'install.json': '{"wasInFile":true,"closedPlatforms":[]}' }, '', ['cli', 'discord', 'slack']],
])('after %s, turning file off closes the notes to the right platforms', (_way, files, NODE_SEARCH_TOOLSET, closed) => {
  const scenario = `
    def is_closed(platform):
        use_platform(platform, platform_toolsets={platform: ["web"]})
        return f"closed to {platform}" in names()
    report(*filter(is_closed, ["cli", "discord", "slack"]))`;
  const plugin = unbuilt({ ...files, 'dist/hermes-toolsets.json': '[]' });
  expect(hermes(scenario, { plugin, env: { NODE_SEARCH_TOOLSET } })).toEqual(closed);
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

it("knows Hermes' home on Windows, in Python as in Node", () => {
  const scenario = `
    sys.platform = "win32"
    report(str(bridge.current_profile().home))`;
  const env = { LOCALAPPDATA: '/local' };
  expect([...hermes(scenario, { env }), hermesHome(env, 'win32')]).toEqual(['/local/hermes', '/local/hermes']);
});

it('keeps two profiles apart in one process, under parallel calls', () => {
  const homes = [
    home('heron'),
    home('egret', { 'other/swift.md': '', 'node-search/config.yaml': 'roots: [../other]' }),
  ];
  const scenario = `
    install_hermes_modules()
    def ask(turn):
        use_profile(homes[turn % 2])
        return names()
    with ThreadPoolExecutor(8) as pool:
        report(list(pool.map(ask, range(40))), len(worker_pids()))`;
  const [answers, workers] = hermes(scenario, { homes, env: { NODE_SEARCH_ALLOWED_ROOTS: home('leak') } });
  expect(answers).toEqual(Array.from({ length: 40 }, (_, turn) => [turn % 2 ? 'swift.md' : 'heron.md']));
  expect(workers).toBe(2);
});

it("follows a profile's settings from call to call, and never falls back to the environment", () => {
  const scenario = `
    install_hermes_modules()
    unscoped = names()
    use_profile(homes[0], NODE_SEARCH_TOOLS="node_search")
    offered = [name for name, tool in ctx.tools.items() if tool.offered()]
    refused = json.loads(call("vault_search", query="heron"))["code"]
    use_profile(homes[0])
    before = names()
    os.mkdir(f"{homes[0]}/node-search")
    with open(f"{homes[0]}/node-search/config.yaml", "w") as file:
        file.write("excluded_folders: [private]")
    report(unscoped, offered, refused, before, names())`;
  expect(hermes(scenario, { homes: [home('heron', { 'brain/private/a.md': '' })] })).toEqual([
    expect.stringContaining('LookupError'),
    ['node_search'],
    'denied',
    expect.arrayContaining(['heron.md', 'private/a.md']),
    ['heron.md'],
  ]);
});

it.runIf(existsSync('/proc/self/environ'))('hands the worker no secret and no setting of the parent', () => {
  const scenario = `
    names()
    with open(f"/proc/{worker_pids()[0]}/environ") as file:
        report(*sorted(entry.split("=")[0] for entry in file.read().split("\\0") if entry))`;
  expect(hermes(scenario, { homes: [home('heron')], env: { SOME_API_KEY: 'x', NODE_SEARCH_LANGUAGE: 'en' } })).toEqual([
    'HOME',
    'PATH',
  ]);
});

it('replaces a worker that was killed or that hangs', () => {
  const scenario = `
    names()
    pids = worker_pids()
    os.kill(pids[0], signal.SIGKILL)
    after_kill = names()
    pids += worker_pids()
    os.kill(pids[1], signal.SIGSTOP)
    patience, bridge._SILENCE_SECONDS = bridge._SILENCE_SECONDS, 0.2
    hung = names()
    bridge._SILENCE_SECONDS = patience
    report(after_kill, hung, names(), len(set(pids + worker_pids())))`;
  expect(hermes(scenario, { homes: [home('heron')] })).toEqual([
    ['heron.md'],
    expect.stringContaining('No answer'),
    ['heron.md'],
    3,
  ]);
});

it('leaves no worker behind a parent that is killed', async () => {
  const scenario = `
    names()
    report(*worker_pids())
    os.kill(os.getpid(), signal.SIGKILL)`;
  const [pid] = hermes(scenario, { homes: [home('heron')] });
  // In a container with no init, an orphan that has exited stays a zombie.
  const isRunning = () =>
    /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim());
  await vi.waitFor(() => expect(isRunning()).toBe(false), { timeout: 20_000 });
});

it('speaks UTF-8 under the C locale', () => {
  const homes = [tempFolder({ 'vår/smør.md': '' })];
  const env = { LC_ALL: 'C', PYTHONUTF8: '0', PYTHONCOERCECLOCALE: '0', NODE_SEARCH_ROOT: `${homes[0]}/vår` };
  expect(hermes('report(names("smør"))', { homes, env })).toEqual([['smør.md']]);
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

it('says what to do when Node is missing', () => {
  expect(hermes('report(names())', { env: { PATH: tempFolder() } })).toEqual([
    expect.stringContaining('Install Node 20'),
  ]);
  expect(hermes('report(names())', { env: { NODE_SEARCH_NODE: '/no/node' } })).toEqual([
    expect.stringContaining('/no/node'),
  ]);
});

it('says why a worker cannot start', () => {
  const node = `${tempFolder({ node: '#!/bin/sh\necho too old >&2\n' })}/node`;
  chmodSync(node, 0o755);
  expect(hermes('report(names())', { env: { NODE_SEARCH_NODE: node } })).toEqual([
    expect.stringContaining('(too old)'),
  ]);
});

it('says what to run in an unbuilt clone', () => {
  const plugin = unbuilt();
  expect(hermes('report(len(ctx.tools), names())', { plugin })).toEqual([
    TOOL_NAMES.length,
    expect.stringContaining('npm ci'),
  ]);
});

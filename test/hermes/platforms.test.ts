// Which of Hermes' platforms get the notes.

import { expect, it } from 'vitest';
import { followsFile } from '../../src/setup/hermes/platforms.js';
import { packageFile } from '../../src/support/package-files.js';
import { tempFolder } from '../support/temp-folder.js';
import { hermes, home, unbuilt } from './stand-in.js';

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
  // Setup decides the same without Python, so that it can say where the tools stay off.
  if (!files['install.json']) return;
  const record = JSON.parse(files['install.json']);
  expect(['cli', 'discord', 'slack'].filter((name) => followsFile(record, NODE_SEARCH_TOOLSET, name))).toEqual(closed);
});

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { CLI } from './scratch.js';

interface Response {
  readonly id?: number;
  readonly result?: { readonly content?: readonly { readonly text: string }[]; readonly isError?: boolean };
  readonly error?: { readonly message: string };
}

export const EMPTY_ANSWER = /^(?:0 results|No match|No entries)|"results":\[\]/m;

/** The built MCP server, behind the thinnest client: the SDK's would add its own validation to every timed call. */
export class Server {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly exited: Promise<void>;
  private readonly waiting = new Map<number | undefined, (response: Response) => void>();
  private lastId = 0;
  private stderr = '';

  /** Runs `work` against a new server on `root`, and waits for the server to exit. */
  static async during<Result>(
    root: string,
    env: NodeJS.ProcessEnv,
    work: (server: Server) => Promise<Result>,
  ): Promise<Result> {
    const server = new Server(root, env);
    try {
      const clientInfo = { name: 'bench', version: '1' };
      await server.request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
      server.send({ method: 'notifications/initialized' });
      return await work(server);
    } finally {
      server.child.stdin.end();
      await server.exited;
    }
  }

  private constructor(root: string, env: NodeJS.ProcessEnv) {
    this.child = spawn(process.execPath, [CLI, 'mcp', root], { env });
    // A broken pipe means that the server is gone, which `exited` reports.
    this.child.stdin.on('error', () => {});
    this.child.stderr.on('data', (chunk) => (this.stderr += chunk));
    createInterface({ input: this.child.stdout }).on('line', (line) => {
      const response: Response = JSON.parse(line);
      this.waiting.get(response.id)?.(response);
      this.waiting.delete(response.id);
    });
    this.exited = new Promise((resolve) =>
      this.child.on('close', () => {
        for (const settle of this.waiting.values()) settle({ error: { message: `the server exited. ${this.stderr}` } });
        resolve();
      }),
    );
  }

  get pid(): number {
    return this.child.pid ?? 0;
  }

  /** The tool's answer. An error is thrown, so that a quick refusal never passes for a quick answer. */
  async call(tool: string, args: object = {}): Promise<string> {
    const { content, isError } = await this.request('tools/call', { name: tool, arguments: args });
    const text = content?.[0]?.text;
    if (isError || text === undefined) throw new Error(`${tool} ${JSON.stringify(args)} failed: ${text}`);
    return text;
  }

  private async request(method: string, params: object): Promise<NonNullable<Response['result']>> {
    if (this.child.exitCode !== null || this.child.signalCode) throw new Error(`The server exited. ${this.stderr}`);
    const id = ++this.lastId;
    const { result, error } = await new Promise<Response>((resolve) => {
      this.waiting.set(id, resolve);
      this.send({ id, method, params });
    });
    if (!result) throw new Error(`${method} failed: ${error?.message}`);
    return result;
  }

  private send(message: object): void {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}

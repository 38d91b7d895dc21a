import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export interface ToolUse {
  readonly name: string;
  readonly input: object;
}

/** One turn's move: a fixed call, or one that is chosen from the result of the call before it. */
export type Move = ToolUse | ((lastResult: string) => ToolUse);

const textOf = (content) => (typeof content === 'string' ? content : content.map(({ text }) => text ?? '').join(''));

function resultsIn(request): string[] {
  return request.messages
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .filter(({ type }) => type === 'tool_result')
    .map(({ content }) => textOf(content));
}

function streamOf(model: string, use: ToolUse | undefined, turn: number): string {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const block = use ? { type: 'tool_use', id: `toolu_${turn}`, name: use.name, input: {} } : { type: 'text', text: '' };
  const delta = use
    ? { type: 'input_json_delta', partial_json: JSON.stringify(use.input) }
    : { type: 'text_delta', text: 'Done.' };
  const message = { id: `msg_${turn}`, type: 'message', role: 'assistant', model, content: [], usage };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: use ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}

/** Serves Anthropic's Messages API on loopback, makes the given moves in turn, and keeps what the host sent. */
export async function scriptedModel(moves: readonly Move[]) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(incoming.url)) return response.writeHead(404).end();
    const request = await json(incoming);
    // A request without tools is the host's own, such as for a session's title.
    const isTurn = request.tools?.length > 0;
    if (isTurn) requests.push(request);
    const results = resultsIn(request);
    const move = isTurn ? moves[results.length] : undefined;
    const use = typeof move === 'function' ? move(results.at(-1)) : move;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(streamOf(request.model, use, results.length));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** What the host answered to each move. */
    results: () => resultsIn(requests.at(-1)),
    close: () => server.close().closeAllConnections(),
  };
}

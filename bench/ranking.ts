import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { LIMITS } from '../src/support/limits.js';
import { runCommand } from './command.js';
import { INSTALL_PEERS, versionOf } from './engines/peer-libraries.js';
import { cleanEnvironment, scratchFolder } from './process/scratch.js';
import { Server } from './process/server.js';
import { type Collection, readCollection } from './ranking/collection.js';
import { CUTOFF, type Quality, qualityOf } from './ranking/quality.js';
import { TUNED_PEERS, type TunedPeer } from './ranking/tuned-peers.js';

interface Standing extends Quality {
  readonly engine: string;
  readonly settings: string;
}

/** One note a document. A note's name is searched too, so it is a number that says nothing. */
async function ourStanding(collection: Collection): Promise<Standing> {
  const vault = scratchFolder('collection');
  for (const [place, { title, text }] of collection.documents.entries())
    writeFileSync(path.join(vault, `d${place}.md`), `# ${title}\n\n${text}\n`);
  const quality = await Server.during(vault, cleanEnvironment({ NODE_SEARCH_CACHE: 'off' }), (server) =>
    qualityOf(async (words) => {
      const query = words.join(' ').slice(0, LIMITS.queryChars);
      const answer = await server.call('search', { query, per_file: 1, limit: CUTOFF, compact: false });
      const { results }: { results: { path: string }[] } = JSON.parse(answer);
      return results.map((hit) => Number.parseInt(hit.path.slice(1), 10));
    }, collection),
  );
  return { engine: 'node-search', settings: 'default', ...quality };
}

async function bestStanding(peer: TunedPeer, collection: Collection): Promise<Standing> {
  const standings: Standing[] = [];
  for (const { settings, rank } of peer.variants(collection.documents))
    standings.push({ engine: peer.name, settings, ...(await qualityOf(rank, collection)) });
  const best = standings.reduce((leader, other) => (other.ndcg > leader.ndcg ? other : leader));
  return { ...best, settings: `best of ${standings.length}: ${best.settings}` };
}

async function compare(folder: string, flags: { peers: boolean; jsonOut?: string }): Promise<void> {
  const collection = await readCollection(folder);
  const size = { documents: collection.documents.length, queries: collection.questions.length };
  console.log(`${path.basename(path.resolve(folder))}: ${size.documents} documents, ${size.queries} judged queries\n`);
  console.log(`| Engine | nDCG@${CUTOFF} | Recall@${CUTOFF} | MRR@${CUTOFF} | Settings |\n|---|--:|--:|--:|---|`);
  const standings: Standing[] = [];
  const show = (standing: Standing) => {
    const figures = [standing.ndcg, standing.recall, standing.reciprocalRank].map((figure) => figure.toFixed(4));
    console.log(`| ${[standing.engine, ...figures, standing.settings].join(' | ')} |`);
    standings.push(standing);
  };
  show(await ourStanding(collection));
  for (const peer of flags.peers ? TUNED_PEERS : []) {
    if (versionOf(peer.library)) show(await bestStanding(peer, collection));
    else console.error(`${peer.name} is left out. ${INSTALL_PEERS}`);
  }
  if (flags.jsonOut) writeFileSync(flags.jsonOut, `${JSON.stringify({ ...size, standings }, null, 2)}\n`);
}

await runCommand(
  new Command('npm run bench:ranking --')
    .description('Score the ranking of search, and of each peer at its best settings, against relevance judgements.')
    .argument('<dir>', 'a collection in BEIR layout: corpus.jsonl, queries.jsonl, and qrels.tsv or qrels/test.tsv')
    .option('--no-peers', 'score node-search alone')
    .option('--json-out <file>', 'also write the figures as JSON')
    .action(compare),
);

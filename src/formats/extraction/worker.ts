import { parentPort } from 'node:worker_threads';
import { messageOf, NodeSearchError } from '../../support/errors.js';
import type { ExtractedDocument } from '../document.js';
import type { DocumentJob, Job, WorkerReply } from './messages.js';
import { checkSignature } from './signature.js';

// The process's stdout carries a protocol, and PDF.js prints warnings.
for (const method of ['log', 'info', 'debug', 'warn', 'error'] as const) console[method] = () => {};
// PDF.js leaves promises behind for fonts and images. The job's own promise reports whatever matters.
process.on('unhandledRejection', () => {});

parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await replyTo(job)));

async function replyTo(job: Job): Promise<WorkerReply<unknown>> {
  try {
    if ('format' in job) return { result: await extract(job) };
    const { parseSymbols } = await import('../symbols/parse.js');
    return { result: await parseSymbols(job.grammar, job.source) };
  } catch (error) {
    if (error instanceof NodeSearchError) return { code: error.code, reason: error.message };
    return { code: 'unreadable', reason: `it is damaged (${messageOf(error).slice(0, 120)})` };
  }
}

async function extract({ format, bytes, unpackedBytes }: DocumentJob): Promise<ExtractedDocument> {
  if (format === 'html') return (await import('../markup/page.js')).readPage(bytes);
  if (format === 'eml') return (await import('../markup/mail.js')).readMail(bytes);
  if (format === 'ipynb') return (await import('../markup/notebook.js')).readNotebook(bytes);
  checkSignature(format, bytes);
  if (format === 'pdf') return (await import('../pdf/read.js')).readPdf(bytes);

  const { OfficeArchive } = await import('../office/archive.js');
  const archive = await OfficeArchive.open(bytes, unpackedBytes);
  switch (format) {
    case 'docx':
      return (await import('../office/docx.js')).readDocx(archive);
    case 'xlsx':
      return (await import('../office/xlsx.js')).readXlsx(archive);
    case 'pptx':
      return (await import('../office/pptx.js')).readPptx(archive);
    case 'odt':
      return (await import('../opendocument/odt.js')).readOdt(archive);
    case 'ods':
      return (await import('../opendocument/ods.js')).readOds(archive);
    case 'epub':
      return (await import('../markup/epub.js')).readEpub(archive);
  }
}

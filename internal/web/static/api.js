// The client of the API. Everything goes through fetch, because links and
// EventSource cannot send a token. Paths are relative, so the page also works
// below a proxy's prefix.

import { search } from './address.js';
import { setClock } from './clock.js';
import { askForToken, savedToken } from './token.js';

// How long the server may stay silent, in ms. A view asks again within 5 s, so it
// reports an outage within 15 s. Work on a whole test set may take much longer.
const patience = { quick: 7000, bulk: 60_000, stream: 3000 };

// The slowest link that an upload waits for, in bytes a ms. Fetch tells nothing of its progress.
const slowestUpload = 10;

/** Is a request that failed. Its status is 0 if the server did not answer. */
export class Problem extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }

  /** Says whether the same request may work later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** Sends a request and reads its reply, asking for a token as often as the server refuses one. */
async function send(path, read, options = {}) {
  for (;;) {
    const token = savedToken();
    try {
      return await sendOnce(path, read, token, options);
    } catch (error) {
      if (error.status !== 401) throw error;
    }
    await askForToken(token);
  }
}

/** Gives up once nothing has come for wait ms. Read is given the reply, and a function that starts the wait again. */
async function sendOnce(path, read, token, { query = {}, headers = {}, wait = patience.quick, signal, ...options }) {
  const silence = new AbortController();
  let timer;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), wait);
  };
  heard();
  try {
    const start = performance.now();
    const reply = await fetch(`v1/${path}${search(query)}`, {
      ...options,
      cache: 'no-store',
      headers: token ? { ...headers, Authorization: `Bearer ${token}` } : headers,
      signal: AbortSignal.any([silence.signal, signal ?? silence.signal]),
    });
    setClock(reply.headers.get('Date'), performance.now() - start);
    if (reply.ok) return await read(reply, heard);
    const problem = await reply.json().catch(() => ({}));
    throw new Problem(reply.status, problem.detail ?? `the server answered ${reply.status}`);
  } catch (error) {
    throw error instanceof Problem || signal?.aborted ? error : new Problem(0, 'the server does not answer');
  } finally {
    clearTimeout(timer);
  }
}

const eachChunk = (stream, write) => stream.pipeTo(new WritableStream({ write }));

async function readBlob({ body }, heard) {
  const parts = [];
  await eachChunk(body, (part) => {
    parts.push(part);
    heard();
  });
  return new Blob(parts);
}

const jsonType = { 'Content-Type': 'application/json' };

const json = (path, options) => send(path, async (reply, heard) => JSON.parse(await (await readBlob(reply, heard)).text()), options);

export const checkReady = () => send('../readyz', readBlob);
export const getUser = (signal) => json('user', { signal });
export const getLimits = (signal) => json('limits', { signal });
export const listWorkers = (signal) => json('workers', { signal });
export const getJob = (id, signal) => json(`jobs/${id}`, { signal });
export const getCase = (id, number, signal) => json(`jobs/${id}/cases/${number}`, { signal });
export const getHistory = (id, signal) => json(`jobs/${id}/history`, { signal });
export const listJobs = (query, signal) => json('jobs', { query, signal });
export const listCases = (id, query, signal) => json(`jobs/${id}/cases`, { query, signal });
export const stopJob = (id) => json(`jobs/${id}/stop`, { method: 'POST' });
export const resumeJob = (id, query) => json(`jobs/${id}/resume`, { method: 'POST', query, wait: patience.bulk });
export const editJob = (id, changes) => json(`jobs/${id}`, { method: 'PATCH', headers: jsonType, body: JSON.stringify(changes) });
export const deleteJob = (id) => send(`jobs/${id}`, () => {}, { method: 'DELETE', wait: patience.bulk });

/** Counts the cases whose record is shorter than the job's own game. */
export const countBeaten = (id, signal) =>
  send(`jobs/${id}/solutions`, ({ headers }) => Number(headers.get('Warpath-Beaten')), { method: 'HEAD', query: { format: 'json' }, signal });

/** Fetches a job's 'solutions', 'records', 'deals' or 'cases' as a Blob. */
export const getFile = (id, what, query, signal) => send(`jobs/${id}/${what}`, readBlob, { query, signal, wait: patience.bulk });

function upload(files) {
  const body = new FormData();
  for (const file of files) body.append('file', file);
  return { method: 'POST', body, wait: patience.bulk + files.reduce((bytes, file) => bytes + file.size, 0) / slowestUpload };
}

export const checkFiles = (files, query, signal) => json('check', { ...upload(files), query, signal });

/** Submits {files} or {generate}. With the same key, a repeat gives the same job. */
export function submitJob({ files, generate }, query, key) {
  const headers = { 'Idempotency-Key': key };
  return json('jobs', files ? { ...upload(files), query, headers } : {
    method: 'POST', query, headers: { ...headers, ...jsonType }, body: JSON.stringify({ generate }), wait: patience.bulk,
  });
}

/**
 * Calls show with the job each time that it changes, until the stream ends, fails or
 * goes quiet. Heartbeats do not count, since they go on while the database is away.
 */
export function watchJob(id, signal, show) {
  return send(`jobs/${id}/events`, ({ body }, heard) => {
    let rest = '';
    return eachChunk(body.pipeThrough(new TextDecoderStream()), (text) => {
      const lines = (rest + text).split('\n');
      rest = lines.pop();
      for (const line of lines.filter((line) => line.startsWith('data:'))) {
        heard();
        show(JSON.parse(line.slice('data:'.length)));
      }
    });
  }, { signal, wait: patience.stream }).catch((error) => {
    if (!(error instanceof Problem)) throw error;
  });
}

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { afterAll } from 'vitest';
import { exportStudy, withSource } from '../../../analysis/archive/index.ts';
import type { RunKind } from '../../../experiments/protocol.ts';
import { creatingDatabase } from '../../../server/store/create.ts';
import { openExport, restoreStudy } from '../../../server/studies/restore.ts';
import { readStudy } from '../../../server/studies/study-data.ts';
import { openWorkspace, type Workspace } from '../../../server/workspace.ts';
import { scratchFolder } from '../../support/command.ts';
import { newLocation, SHORT } from '../../support/lab.ts';
import type { TestServer } from '../../support/server.ts';
import { answer, Visitor } from '../../support/visitor.ts';

/** An export's files by path. Latin-1 keeps every byte, and gives readable differences. */
export type Files = Record<string, string>;

const latin1 = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');
export const bytesOf = (text: string) => Buffer.from(text, 'latin1');
export const utf8 = (text: string) => bytesOf(text).toString();

export const unzipped = (zip: Uint8Array): Files =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, latin1(bytes)]));

export function readFolder(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return Object.fromEntries(
    paths
      .filter((path) => statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path), 'latin1')]),
  );
}

export function writeFolder(files: Files) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, 'latin1');
  }
  return folder;
}

export const pathOf = (files: Files, table: string) =>
  Object.keys(files).find((path) => path.endsWith(`-${table}_data.csv`)) as string;

export const gridOf = (text: string) => Papa.parse<string[]>(text, { delimiter: ',', skipEmptyLines: true }).data;

export function rowsOf(files: Files, table: string) {
  const [header, ...rows] = gridOf(utf8(files[pathOf(files, table)]));
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

export async function download(server: TestServer, slug: string, query = '') {
  const path = `/api/console/studies/${slug}/files/export.zip${query}`;
  const { status, bytes } = await server.request('GET', path, { token: server.secret });
  if (status !== 200) throw new Error(String(bytes));
  return { zip: bytes, files: unzipped(bytes) };
}

const workspaces: Workspace[] = [];
afterAll(() => Promise.all(workspaces.map(({ store }) => store.close())));

/** An empty installation, in this process. */
export async function newWorkspace() {
  const location = await newLocation();
  const workspace = await creatingDatabase(location, () => openWorkspace(location));
  workspaces.push(workspace);
  return workspace;
}

export async function exported(workspace: Workspace, slug: string, kind: RunKind = 'person', identifiers = false) {
  const files: Files = {};
  await readStudy(workspace, { slug, kind }, (data) =>
    exportStudy(
      data,
      async (path, content) => {
        files[path] = '';
        for await (const chunk of content) files[path] += latin1(chunk);
      },
      { identifiers },
    ),
  );
  return files;
}

export const restore = (workspace: Workspace, path: string, slug?: string) =>
  withSource(path, async (source) => restoreStudy(workspace, await openExport(source), { slug }));

export const AWKWARD = 'a, "b"\nç 日本語 😀';
export const CODE = 'C0MPL3TE';
export const pid = (n: number) => `5f8a9c0d1e2f3a4b5c6d7e8${n}`;

/** A Prolific study with two who finished, one who left, one with no trials and one who withdrew. */
export async function peopleStudy(server: TestServer, slug: string) {
  await server.createStudy(slug, 'contour', {
    options: { ...SHORT, trialsPerLevel: 2 },
    contact: 'lab@example.org',
    conditions: [{ name: 'near' }, { name: 'wide', options: { turnsDeg: [0, 30, 60] } }],
    recruiter: { kind: 'prolific', finishedCode: CODE },
    debrief: `Your code is ${CODE}.`,
    demographics: [
      { name: 'remark', text: 'Anything <b>else</b>?' },
      { name: 'sum', text: 'A sum' },
    ],
  });
  const people = [0, 1, 2, 3, 4].map(
    (n) => new Visitor(server, slug, { PROLIFIC_PID: pid(n), SESSION_ID: `session${n}` }),
  );
  const [first, second, left, silent, withdrew] = people;
  await first.start();
  await first.call('PUT', '/demographics', { remark: AWKWARD, sum: '=1+1' });
  await first.call('PUT', '/events/a', { type: 'focus', at: Date.now(), trial: 1, detail: { visible: false } });
  await first.complete((index) => answer({ choice: index % 2, rtMs: index === 0 ? 20 : 612.3000000119209 }));
  await second.start();
  await second.call('PUT', '/demographics', { remark: `I am ${pid(1)}, or ada@example.org` });
  await second.complete((index) => answer({ choice: index % 3 ? 1 : 0, focusLost: index === 1 }));
  await left.start();
  await left.send(0);
  await left.send(2);
  await silent.start();
  await withdrew.start();
  await withdrew.send(0);
  await withdrew.end('withdrawn');
}

/** A study of an external experiment, with one run that saved these rows. */
export async function externalStudy(server: TestServer, slug: string, rows: object[], settings = {}, query = {}) {
  await server.createStudy(slug, 'jspsych', { options: { url: 'http://127.0.0.1:1/' }, ...settings });
  const visitor = new Visitor(server, slug, query);
  const { id } = (await visitor.start()).body;
  for (const [index, data] of rows.entries()) await visitor.send(index, { data });
  await visitor.end('finished', rows.length);
  return id as string;
}

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newLocation, SHORT, startServer } from '../support/lab.ts';
import { Visitor } from '../support/visitor.ts';

/** The contour task, with a predictor that ends its thread while a file exists. */
const fragileTask = (fuse: string) => `
import { existsSync } from 'node:fs';
import { experiments } from 'pragnanz/experiments';
const contour = experiments.find(({ name }) => name === 'contour');
const compute = () => (existsSync(${JSON.stringify(fuse)}) ? process.exit(1) : 0);
export default { ...contour, name: 'fragile', predictors: { ...contour.predictors, fuse: { description: 'Fuse', compute } } };
`;

test('a crashed worker fails its fit and its download, and nothing else, and is replaced', async () => {
  const location = await newLocation();
  const fuse = join(location.folder, 'fuse');
  mkdirSync(join(location.folder, 'tasks'));
  writeFileSync(join(location.folder, 'tasks', 'fragile.mjs'), fragileTask(fuse));
  writeFileSync(fuse, '');
  const server = await startServer(location);
  await server.createStudy('dots', 'fragile', { options: SHORT });
  await new Visitor(server, 'dots').complete();

  for (const result of ['fit', 'fit', 'files/fits.csv']) {
    const reply = await server.request('GET', `/api/console/studies/dots/${result}`, { token: server.secret });
    expect([reply.status, reply.headers.get('content-disposition')]).toEqual([503, null]);
  }
  expect((await new Visitor(server, 'dots').complete()).status).toBe('finished');
  rmSync(fuse);
  expect(await server.console('GET', '/studies/dots/fit')).toMatchObject({ trials: 6, participants: 2 });
});

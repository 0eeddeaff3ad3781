import { expect, test } from 'vitest';
import { SHORT, startServer } from '../support/lab.ts';

const server = await startServer();
await server.createStudy('slow', 'contour', { options: SHORT });

function askPower(slug: string, body: object, signal?: AbortSignal) {
  return fetch(`${server.url}/api/console/studies/${slug}/power`, {
    method: 'POST',
    signal,
    headers: {
      Authorization: `Bearer ${server.secret}`,
      Accept: 'application/x-ndjson',
      'Content-Type': 'application/json',
    },
    body: JSON.stringify(body),
  });
}

const lastLine = async (response: Response) => JSON.parse((await response.text()).trim().split('\n').at(-1) as string);

test('the last line is the result that plain JSON gives, or the refusal', async () => {
  const options = { participants: 3, simulations: 20 };
  const result = await server.console('POST', '/studies/slow/power', options);
  expect(await lastLine(await askPower('slow', options))).toEqual({ result });
  expect((await lastLine(await askPower('missing', options))).error.code).toBe('not-found');
});

test('jobs that nobody waits for give their workers back', async () => {
  await server.createStudy('long', 'contour');
  const leaving = new AbortController();
  // Each would take many minutes, and together they hold every worker.
  const endless = [1, 2].map(() => askPower('long', { participants: 1024, simulations: 10_000 }, leaving.signal));
  for (const response of await Promise.all(endless)) {
    const { value } = await (response.body as ReadableStream).getReader().read();
    expect(String(Buffer.from(value))).toMatch(/^\{"progress":/);
  }
  leaving.abort();
  expect(await server.console('GET', '/studies/slow/fit')).toMatchObject({ trials: 0 });
});

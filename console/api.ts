import type { Refusal } from '../experiments/protocol.ts';
import type { ProgressLine } from '../server/console-api.ts';
import { currentSecret } from './secret.ts';

export const API = '/api/console';

export type Fault = NonNullable<Refusal['error']['fields']>[number];

export class RequestFailed extends Error {
  readonly code: Refusal['error']['code'];
  readonly fields: Fault[];

  constructor({ code, message, fields = [] }: Refusal['error']) {
    super(message);
    this.code = code;
    this.fields = fields;
  }
}

export const faultsOf = (error: Error | null): Fault[] => (error instanceof RequestFailed ? error.fields : []);

export const failedWith = (error: Error | null, code: RequestFailed['code']): boolean =>
  error instanceof RequestFailed && error.code === code;

function unreachable(): never {
  const message = 'The server does not answer. Check that pragnanz is still running, and that you are online.';
  throw new RequestFailed({ code: 'unavailable', message });
}

interface Options {
  /** A file is sent as it is, and anything else as JSON. */
  body?: unknown;
  signal?: AbortSignal;
}

async function send(method: string, path: string, { body, signal }: Options, accept: string): Promise<Response> {
  const isFile = body instanceof Blob;
  const response = await fetch(API + path, {
    method,
    signal,
    headers: {
      Authorization: `Bearer ${currentSecret()}`,
      Accept: accept,
      'Content-Type': isFile ? 'application/octet-stream' : 'application/json',
    },
    body: isFile ? body : JSON.stringify(body),
  }).catch(unreachable);
  if (response.ok) return response;
  const { error }: Refusal = await response.json().catch(() => {
    const message = `A proxy in front of the server answered with status ${response.status}. Its log has the cause.`;
    return { error: { code: 'unavailable', message } };
  });
  throw new RequestFailed(error);
}

export async function request<T>(method: string, path: string, options: Options = {}): Promise<T> {
  const response = await send(method, path, options, 'application/json');
  return response.status === 204 ? (undefined as T) : response.json().catch(unreachable);
}

/** For a route that may take minutes, and says how far it has got. */
export async function slowRequest<T>(
  method: string,
  path: string,
  { onProgress, ...options }: Options & { onProgress(share: number): void },
): Promise<T> {
  const response = await send(method, path, options, 'application/x-ndjson');
  const reader = (response.body as NonNullable<Response['body']>).pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ''; ; ) {
    const { value = unreachable() } = await reader.read().catch(unreachable);
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() as string;
    for (const line of lines.map((text): ProgressLine<T> => JSON.parse(text))) {
      if ('error' in line) throw new RequestFailed(line.error);
      if ('result' in line) return line.result;
      onProgress(line.progress);
    }
  }
}

import type { Refusal, RefusalCode } from '../../protocol.ts';

/** The server understood a request and will not grant it, so trying again is no use. */
export class Refused extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

/** For `catch`: turns the given refusals into `null`. */
export const nullIf =
  (...codes: RefusalCode[]) =>
  (error: unknown): null => {
    if (error instanceof Refused && codes.includes(error.code)) return null;
    throw error;
  };

/** Browsers let 64 KiB outlive a closed page, and a character takes up to three bytes. */
const KEEPALIVE_CHARACTERS = 20_000;

/** Ends early when the network comes back. The jitter spreads a class's retries after a server restart. */
function backOff(failures: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      removeEventListener('online', wake);
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(wake, Math.min(8000, 250 * 2 ** failures) * (0.5 + Math.random() / 2));
    addEventListener('online', wake);
  });
}

/** Only the server's own refusals are final. A proxy's error page is not, unless it objects to the size. */
async function failure(response: Response): Promise<Error> {
  if (response.status === 413) return new Refused('too-large', 'The request is too large.');
  if (response.status === 429 || response.status >= 500) return new Error(response.statusText);
  const { error }: Refusal = await response.json();
  return new Refused(error.code, error.message);
}

/** The server's routes for participants. Every call is repeated until it is granted or `Refused`. */
export class Api {
  constructor(
    private readonly origin = '',
    private readonly token?: string,
  ) {}

  get<Reply>(path: string): Promise<Reply> {
    return this.request('GET', path, (response) => response.json());
  }

  file(path: string): Promise<Blob> {
    return this.request('GET', path, (response) => response.blob());
  }

  post<Reply>(path: string, body: object): Promise<Reply> {
    return this.request('POST', path, (response) => response.json(), JSON.stringify(body));
  }

  /** Resolves once the server has `json` on disk. It is not tried again once `stop` is aborted. */
  put(path: string, json: string, stop?: AbortSignal): Promise<void> {
    const expectReceipt = async ({ status }: Response): Promise<void> => {
      // A Wi-Fi login page answers 200 to anything.
      if (status !== 204) throw new Error('The reply is no receipt.');
    };
    return this.request('PUT', path, expectReceipt, json, stop);
  }

  private async request<Reply>(
    method: string,
    path: string,
    read: (response: Response) => Promise<Reply>,
    body?: string,
    stop?: AbortSignal,
  ): Promise<Reply> {
    const headers = new Headers();
    if (this.token) headers.set('Authorization', `Bearer ${this.token}`);
    if (body) headers.set('Content-Type', 'application/json');
    const keepalive = method === 'PUT' && !!body && body.length < KEEPALIVE_CHARACTERS;

    for (let attempt = 1; ; attempt++) {
      stop?.throwIfAborted();
      // Each attempt gets longer, so that a large body gets through a slow line in the end.
      const patience = new AbortController();
      const timer = setTimeout(() => patience.abort(), Math.min(attempt, 12) * 15_000);
      try {
        const response = await fetch(this.origin + path, { method, headers, body, keepalive, signal: patience.signal });
        if (response.ok) return await read(response);
        throw await failure(response);
      } catch (error) {
        if (error instanceof Refused) throw error;
      } finally {
        clearTimeout(timer);
      }
      await backOff(attempt);
    }
  }
}

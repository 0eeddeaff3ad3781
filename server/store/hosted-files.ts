import { LIMITS } from '../limits.ts';
import { Refused } from '../refusal.ts';
import type { Engine } from './engine.ts';
import type { Database } from './tables.ts';

export interface HostedFile {
  /** Relative, with forward slashes. */
  path: string;
  bytes: Uint8Array;
}

export async function insertHostedFiles(tx: Database, studyId: number, files: HostedFile[]): Promise<void> {
  for (const { path, bytes } of files) {
    if (Buffer.byteLength(path) > LIMITS.pathBytes) {
      throw new Refused('too-large', `The path ${path.slice(0, 60)}… is longer than ${LIMITS.pathBytes} bytes.`);
    }
    await tx
      .insertInto('hostedFiles')
      .values({ studyId, path, bytes: Buffer.from(bytes) })
      .execute();
  }
}

/** The files of researchers' own experiments. They are in the database so that backups and all servers have them. */
export class HostedFiles {
  constructor(private readonly engine: Engine) {}

  async paths(studyId: number): Promise<string[]> {
    const query = this.engine.db.selectFrom('hostedFiles').select('path').where('studyId', '=', studyId);
    return (await query.orderBy('path').execute()).map(({ path }) => path);
  }

  async bytes(studyId: number, path: string): Promise<Buffer | undefined> {
    const query = this.engine.db.selectFrom('hostedFiles').select('bytes').where('studyId', '=', studyId);
    return (await query.where('path', '=', path).executeTakeFirst())?.bytes;
  }

  async any(): Promise<boolean> {
    return (await this.engine.db.selectFrom('hostedFiles').select('studyId').limit(1).executeTakeFirst()) !== undefined;
  }
}

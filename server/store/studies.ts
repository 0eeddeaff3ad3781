import type { StudyRecord } from '../../analysis/study-data.ts';
import type { Stimulus } from '../../experiments/definition.ts';
import type { TurnAway } from '../../experiments/messages.ts';
import type { StudySettings } from '../../experiments/study-settings.ts';
import { Refused } from '../refusal.ts';
import { randomHex } from '../secrets.ts';
import { type Engine, inChunks, insertOnce } from './engine.ts';
import { type HostedFile, insertHostedFiles } from './hosted-files.ts';
import { Reader } from './reader.ts';
import { type Design, type Study, studyFromRow } from './rows.ts';
import type { Database, StudyStatus } from './tables.ts';

export interface Material {
  design: Design | null;
  stimuli: Stimulus[];
}

export interface NewStudy extends StudyRecord, Material {
  status: StudyStatus;
  hostedFiles?: HostedFile[];
  consents?: Record<string, string>;
}

const settingsColumns = (settings: StudySettings): { settings: string; resumeMs: number } => ({
  settings: JSON.stringify(settings),
  resumeMs: settings.resumeMinutes * 60_000,
});

async function insertStimuli(tx: Database, studyId: number, stimuli: Stimulus[]): Promise<void> {
  const rows = stimuli.map((stimulus, position) => ({ studyId, position, stimulus: JSON.stringify(stimulus) }));
  for (const chunk of inChunks(rows)) await tx.insertInto('stimuli').values(chunk).execute();
}

export async function insertConsent(tx: Database, studyId: number, version: string, text: string): Promise<void> {
  await insertOnce(tx, 'consents', { studyId, version, text: JSON.stringify(text) });
}

/**
 * Holds the study against every other writer, on any server, until the transaction ends, and checks that it is still
 * as it was read.
 */
export async function lockStudy(tx: Database, { id, revision }: Study): Promise<{ frozen: boolean }> {
  const lock = tx.updateTable('studies').set({ revision }).where('id', '=', id).where('revision', '=', revision);
  const row = await lock.returning('frozen').executeTakeFirst();
  if (!row) throw new Refused('unavailable', 'The study has just been changed. Try again.');
  return { frozen: row.frozen === 1 };
}

function slugTaken(slug: string, advice = ''): Refused {
  const message = `There is already a study named "${slug}". ${advice}`.trim();
  return new Refused('conflict', message, [{ path: 'slug', message }]);
}

function frozen(what: string): Refused {
  return new Refused('frozen', `A person has started this study, so ${what} cannot change. Copy the study instead.`);
}

export class Studies {
  constructor(private readonly engine: Engine) {}

  async requireFree(slug: string, advice?: string): Promise<void> {
    if (await new Reader(this.engine.db).studyIfAny(slug)) throw slugTaken(slug, advice);
  }

  create({ slug, experiment, status, settings, design, createdAt, ...contents }: NewStudy): Promise<Study> {
    const study = { slug, experiment, status, createdAt, design: JSON.stringify(design), ...settingsColumns(settings) };
    return this.engine.write(async (tx) => {
      const row = await tx
        .insertInto('studies')
        .values({ ...study, previewKey: randomHex(12), frozen: 0, revision: 0 })
        .onConflict((on) => on.column('slug').doNothing())
        .returningAll()
        .executeTakeFirst();
      if (!row) throw slugTaken(slug);
      await insertStimuli(tx, row.id, contents.stimuli);
      await insertHostedFiles(tx, row.id, contents.hostedFiles ?? []);
      for (const [version, text] of Object.entries(contents.consents ?? {}))
        await insertConsent(tx, row.id, version, text);
      return studyFromRow(row);
    });
  }

  /** New `material` replaces the stimuli, and with them the previews and simulations that showed the old ones. */
  update(study: Study, settings: StudySettings, frozenChanges: string[], material?: Material): Promise<Study> {
    return this.engine.write(async (tx) => {
      const current = await lockStudy(tx, study);
      if (current.frozen && frozenChanges.length > 0) throw frozen(frozenChanges.join(', '));
      if (material) {
        await tx.deleteFrom('runs').where('studyId', '=', study.id).where('kind', '!=', 'person').execute();
        await tx.deleteFrom('stimuli').where('studyId', '=', study.id).execute();
        await insertStimuli(tx, study.id, material.stimuli);
      }
      const design = JSON.stringify((material ?? study).design);
      const changes = { ...settingsColumns(settings), design, revision: study.revision + 1 };
      const update = tx.updateTable('studies').set(changes).where('id', '=', study.id);
      return studyFromRow(await update.returningAll().executeTakeFirstOrThrow());
    });
  }

  setStatus(study: Study, status: StudyStatus): Promise<Study> {
    return this.engine.write(async (tx) => {
      const update = tx.updateTable('studies').set((eb) => ({
        status,
        stoppedAt: eb.case('status').when('open').then(eb.val(Date.now())).else(eb.ref('stoppedAt')).end(),
        revision: eb('revision', '+', 1),
      }));
      return studyFromRow(await update.where('id', '=', study.id).returningAll().executeTakeFirstOrThrow());
    });
  }

  async noteFull({ id }: Study): Promise<void> {
    await this.engine.write((tx) =>
      tx.updateTable('studies').set({ fullAt: Date.now() }).where('id', '=', id).execute(),
    );
  }

  replaceHostedFiles(study: Study, files: HostedFile[]): Promise<void> {
    return this.engine.write(async (tx) => {
      if ((await lockStudy(tx, study)).frozen) throw frozen('its files');
      await tx.deleteFrom('hostedFiles').where('studyId', '=', study.id).execute();
      await insertHostedFiles(tx, study.id, files);
      await tx
        .updateTable('studies')
        .set({ revision: study.revision + 1 })
        .where('id', '=', study.id)
        .execute();
    });
  }

  /** Only a study that no person has started can go. */
  remove(study: Study): Promise<void> {
    return this.engine.write(async (tx) => {
      if ((await lockStudy(tx, study)).frozen) {
        throw new Refused('frozen', 'A person has started this study, so it can be closed but not deleted.');
      }
      await tx.deleteFrom('studies').where('id', '=', study.id).execute();
    });
  }

  /** Gives an imported study its real name, by which it appears. */
  finishImport({ id }: Study, slug: string): Promise<Study> {
    return this.engine.write(async (tx) => {
      if (await new Reader(tx).studyIfAny(slug)) throw slugTaken(slug);
      const rename = tx.updateTable('studies').set({ slug }).where('id', '=', id);
      return studyFromRow(await rename.returningAll().executeTakeFirstOrThrow());
    });
  }

  /** Undoes an import that failed part of the way. */
  async discardImport({ id }: Study): Promise<void> {
    await this.engine.write((tx) => tx.deleteFrom('studies').where('id', '=', id).execute());
  }

  /** People who never consented are only counted. */
  async countTurnAway({ id }: Study, outcome: TurnAway['outcome']): Promise<void> {
    await this.engine.write((tx) =>
      tx
        .insertInto('turnAways')
        .values({ studyId: id, outcome, count: 1 })
        .onConflict((on) =>
          on.columns(['studyId', 'outcome']).doUpdateSet((eb) => ({ count: eb('turnAways.count', '+', 1) })),
        )
        .execute(),
    );
  }
}

import { type ColumnDefinitionBuilder, type CreateTableBuilder, type Kysely, sql } from 'kysely';
import type { Engine } from '../engine.ts';
import { firstTriggers } from './0001-triggers.ts';

type Table = CreateTableBuilder<string, string>;

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

const ownedBy =
  (parent: string) =>
  (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
    column.notNull().references(`${parent}.id`).onDelete('cascade');

export async function firstFormat(db: Kysely<unknown>, engine: Engine['name']): Promise<void> {
  const sqlite = engine === 'sqlite';
  const bytes = sqlite ? 'blob' : 'bytea';
  const table = (name: string): Table => db.schema.createTable(name);
  const numbered = (name: string): Table =>
    table(name).addColumn('id', 'integer', (id) =>
      sqlite ? id.primaryKey().autoIncrement() : id.primaryKey().generatedAlwaysAsIdentity(),
    );
  const ofStudy = (name: string, key: string, type: 'text' | 'integer'): Table =>
    table(name)
      .addColumn('studyId', 'integer', ownedBy('studies'))
      .addColumn(key, type, required)
      .addPrimaryKeyConstraint(`${name}_key`, ['studyId', key]);
  const ofRun = (name: string, ...keys: string[]): Table =>
    table(name)
      .addColumn('runId', 'integer', ownedBy('runs'))
      .addPrimaryKeyConstraint(`${name}_key`, ['runId', ...keys]);
  const keyed = (name: string, key: string): Table => table(name).addColumn(key, 'text', (c) => c.primaryKey());

  const statements = [
    keyed('installation', 'name').addColumn('value', 'text', required),
    numbered('studies')
      .addColumn('slug', 'text', (slug) => slug.notNull().unique())
      .addColumn('experiment', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('settings', 'text', required)
      .addColumn('design', 'text', required)
      .addColumn('resumeMs', 'bigint', required)
      .addColumn('previewKey', 'text', required)
      .addColumn('frozen', 'smallint', required)
      .addColumn('revision', 'integer', required)
      .addColumn('stoppedAt', 'bigint')
      .addColumn('fullAt', 'bigint')
      .addColumn('createdAt', 'bigint', required),
    ofStudy('stimuli', 'position', 'integer').addColumn('stimulus', 'text', required),
    ofStudy('consents', 'version', 'text').addColumn('text', 'text', required),
    ofStudy('hostedFiles', 'path', 'text').addColumn('bytes', bytes, required),
    ofStudy('turnAways', 'outcome', 'text').addColumn('count', 'integer', required),
    ofStudy('openings', 'place', 'integer'),
    table('tallies')
      .addColumn('studyId', 'integer', ownedBy('studies'))
      .addColumn('kind', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('condition', 'text', required)
      .addColumn('runs', 'integer', required)
      .addColumn('trials', 'bigint', required)
      .addColumn('changes', 'bigint', required)
      .addPrimaryKeyConstraint('tallies_key', ['studyId', 'kind', 'status', 'condition']),
    numbered('runs')
      .addColumn('publicId', 'text', required)
      .addColumn('studyId', 'integer', ownedBy('studies'))
      .addColumn('kind', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('condition', 'text', required)
      .addColumn('dealtPlace', 'integer')
      .addColumn('heldPlace', 'integer')
      .addColumn('seed', 'bigint', required)
      .addColumn('recruiterId', 'text')
      .addColumn('recruiterDetails', 'text', required)
      .addColumn('consentVersion', 'text')
      .addColumn('device', 'text', required)
      .addColumn('demographics', 'text', required)
      .addColumn('observer', 'text', required)
      .addColumn('calibration', 'text')
      .addColumn('choices', 'integer')
      .addColumn('plannedTrials', 'integer')
      .addColumn('savedTrials', 'integer', required)
      .addColumn('savedEvents', 'integer', required)
      .addColumn('savedBytes', 'bigint', required)
      .addColumn('startedAt', 'bigint', required)
      .addColumn('lastSeenAt', 'bigint', required)
      .addColumn('endedAt', 'bigint')
      .addUniqueConstraint('runs_public_id', ['publicId', 'studyId'])
      .addUniqueConstraint('runs_place', ['studyId', 'heldPlace'])
      .addUniqueConstraint('runs_recruiter_id', ['recruiterId', 'studyId']),
    db.schema.createIndex('runs_kind').on('runs').columns(['studyId', 'kind', 'id']),
    db.schema
      .createIndex('runs_active')
      .on('runs')
      .columns(['studyId', 'lastSeenAt'])
      .where(sql.ref('status'), '=', 'active'),
    keyed('tokens', 'hash').addColumn('runId', 'integer', ownedBy('runs')),
    db.schema.createIndex('tokens_run').on('tokens').column('runId'),
    ofRun('plans').addColumn('trials', 'text', required).addColumn('placements', 'text', required),
    ofRun('trials', 'index')
      .addColumn('index', 'integer', required)
      .addColumn('savedBefore', 'integer', required)
      .addColumn('receivedAt', 'bigint', required)
      .addColumn('choice', 'integer')
      .addColumn('rtMs', 'double precision')
      .addColumn('input', 'text')
      .addColumn('intendedFrames', 'integer')
      .addColumn('shownFrames', 'integer')
      .addColumn('shownMs', 'double precision')
      .addColumn('droppedFrames', 'integer')
      .addColumn('refreshHz', 'double precision')
      .addColumn('pixelsPerDegree', 'double precision')
      .addColumn('calibration', 'text')
      .addColumn('focusLost', 'smallint')
      .addColumn('fullscreenChanged', 'smallint')
      .addColumn('zoomChanged', 'smallint')
      .addColumn('seenBefore', 'smallint')
      .addColumn('data', 'text')
      // Keeps a run's trials side by side, and writes one page a trial instead of two.
      .modifyEnd(sql.raw(sqlite ? 'without rowid' : '')),
    ofRun('events', 'id')
      .addColumn('id', 'text', required)
      .addColumn('savedBefore', 'integer', required)
      .addColumn('type', 'text', required)
      .addColumn('at', 'bigint', required)
      .addColumn('trial', 'integer', required)
      .addColumn('detail', 'text', required),
    ofRun('credits')
      .addColumn('studyId', 'integer', required)
      .addColumn('state', 'text', required)
      .addColumn('attempts', 'integer', required)
      .addColumn('dueAt', 'bigint', required)
      .addColumn('lastError', 'text', required),
    db.schema.createIndex('credits_state').on('credits').columns(['state', 'studyId']),
    keyed('predictors', 'cacheKey').addColumn('values', 'text', required),
    keyed('images', 'id').addColumn('png', bytes, required),
    keyed('segmentations', 'cacheKey').addColumn('bytes', bytes, required),
    keyed('backups', 'path').addColumn('createdAt', 'bigint', required),
  ];
  for (const statement of statements) await statement.execute();
  for (const statement of firstTriggers(engine)) await sql.raw(statement).execute(db);
}

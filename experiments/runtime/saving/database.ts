import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { End } from '../../messages.ts';
import type { Calibration } from '../calibration/geometry.ts';

/** A request that waits for its receipt. */
export interface Letter {
  token: string;
  path: string;
  json: string;
  /** The index of the trial that it holds. */
  trial?: number;
}

/** What a run must remember across a reload. */
export interface Notes {
  /** The one tab that may add to the run. */
  tab: string;
  /** One past the last trial that this browser posted. */
  posted: number;
  events: number;
  lastActiveAt?: number;
  /** The last trial whose flash began. */
  flashed?: number;
  calibration?: Calibration;
  /** Whether the demographic questions were put. */
  answered?: boolean;
  /** An end that was asked for, and that the server may not have heard of. */
  ending?: End;
}

interface Schema extends DBSchema {
  /** By study and person. */
  tokens: { key: string; value: string };
  /** By token. */
  notes: { key: string; value: Notes };
  letters: { key: number; value: Letter; indexes: { token: string } };
}

export type Database = IDBPDatabase<Schema>;

export function openDatabase(): Promise<Database> {
  return openDB<Schema>('pragnanz', 1, {
    upgrade(database) {
      database.createObjectStore('tokens');
      database.createObjectStore('notes');
      database.createObjectStore('letters', { autoIncrement: true }).createIndex('token', 'token');
    },
  });
}

export function randomHex(bytes: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );
}

/** The token kept under `key`, made if there is none. Two tabs that ask at once get the same one. */
export async function keepToken(database: Database, key: string): Promise<string> {
  const { store, done } = database.transaction('tokens', 'readwrite', { durability: 'strict' });
  const token = (await store.get(key)) ?? randomHex(32);
  await Promise.all([store.put(token, key), done]);
  return token;
}

/** Removes a run's notes and unsent letters. */
export async function forgetRun(database: Database, token: string): Promise<void> {
  const keys = await database.getAllKeysFromIndex('letters', 'token', token);
  await Promise.all([database.delete('notes', token), ...keys.map((key) => database.delete('letters', key))]);
}

const MEGABYTE = 2 ** 20;

/** Each is well above real use. docs/http-api.md states them. */
export const LIMITS = {
  bodyBytes: MEGABYTE,
  imageBytes: 50 * MEGABYTE,
  studyFileBytes: 100 * MEGABYTE,
  hostedBytes: 200 * MEGABYTE,
  hostedFiles: 10_000,
  /** Of a hosted file. PostgreSQL cannot index much more. */
  pathBytes: 1024,
  importBytes: 2048 * MEGABYTE,
  nesting: 32,
  trialsInRun: 20_000,
  /** Of an external experiment's rows, as JSON. */
  bytesInRun: 50 * MEGABYTE,
  eventsInRun: 5000,
  eventBytes: 10 * 1024,
  simulatedPeople: 100_000,
  /** From one address. A class of 300 behind one router stays far below it. */
  entriesPerMinute: 6000,
  /** With one token. A whole run's backlog, sent at once after a time offline, fits. */
  runRequestsPerMinute: 6000,
  /** With one token, of what takes a worker: a run's views, or a preview's report. */
  runJobsPerMinute: 60,
} as const;

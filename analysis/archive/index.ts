export { saveExport, withSource } from './disk.ts';
export { type Exported, type ExportOptions, exportStudy, type Sink } from './export.ts';
export { OpenExport } from './import.ts';
export { BadExport } from './layout.ts';
export type { Source } from './source.ts';
export { trialsCsv } from './trials.ts';

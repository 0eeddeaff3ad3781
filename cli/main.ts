#!/usr/bin/env node
import { getSystemErrorMap } from 'node:util';
import { type Command, program } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { backupCommand } from './commands/backup.ts';
import { eraseCommand } from './commands/erase.ts';
import { exportCommand } from './commands/export.ts';
import { figuresCommand } from './commands/figures.ts';
import { fitCommand } from './commands/fit.ts';
import { groupCommand } from './commands/group.ts';
import { importCommand } from './commands/import.ts';
import { powerCommand } from './commands/power.ts';
import { restoreCommand } from './commands/restore.ts';
import { segmentCommand } from './commands/segment.ts';
import { serveCommand } from './commands/serve.ts';
import { simulateCommand } from './commands/simulate.ts';
import { studyCommand } from './commands/study.ts';

program.name('pragnanz').description(manifest.description).version(manifest.version);
program.addCommand(serveCommand);
program.addCommand(studyCommand);
program.addCommand(simulateCommand);
program.addCommand(fitCommand);
program.addCommand(powerCommand);
program.addCommand(exportCommand);
program.addCommand(importCommand);
program.addCommand(backupCommand);
program.addCommand(restoreCommand);
program.addCommand(eraseCommand);
program.addCommand(groupCommand);
program.addCommand(figuresCommand);
program.addCommand(segmentCommand);

/** A mistake gets one line, and commander would put its suggestion on a second. */
function keepErrorsToOneLine(command: Command): void {
  command.configureOutput({ outputError: (text, write) => write(`${text.trim().replace(/\s*\n\s*/g, ' ')}\n`) });
  command.commands.forEach(keepErrorsToOneLine);
}

function causeOf(error: unknown): string {
  // A failed connection to a name with two addresses, such as localhost, has no message of its own.
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  const { errno = 0, path } = error as NodeJS.ErrnoException;
  const [, fault] = getSystemErrorMap().get(errno) ?? [];
  return path && fault ? `${path}: ${fault}` : error.message;
}

keepErrorsToOneLine(program);
try {
  await program.parseAsync();
} catch (error) {
  if (process.env.PRAGNANZ_DEBUG) throw error;
  program.error(`error: ${causeOf(error)}`);
}

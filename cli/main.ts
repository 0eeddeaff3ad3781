#!/usr/bin/env node
import { program } from 'commander';
import manifest from '../package.json' with { type: 'json' };

program.name('pragnanz').description(manifest.description).version(manifest.version).showSuggestionAfterError(false);

try {
  await program.parseAsync();
} catch (error) {
  if (process.env.PRAGNANZ_DEBUG) throw error;
  const message = error instanceof Error ? error.message : String(error);
  program.error(`error: ${message.replace(/\s*\n\s*/g, ' ')}`);
}

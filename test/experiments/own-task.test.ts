import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pragnanz, scratchFolder } from '../support/command.ts';

test('the example, saved in a data folder, is a task like any other to the commands', async () => {
  const data = scratchFolder();
  cpSync('examples/own-task.mjs', join(data, 'tasks', 'own-task.mjs'));
  async function run(line) {
    const { status, stdout, stderr } = await pragnanz(...line.split(' '), '--data', data);
    expect(status, stderr).toBe(0);
    return stdout;
  }
  await run('study create step --slug step');
  await run('simulate step --participants 30 --slope 0.7 --intercept 1 --seed 1');
  const fit = JSON.parse(await run('fit step --simulated --json'));
  expect(fit.trials).toBe(30 * 120);
  expect(Math.abs(fit.logistic.estimate.slope - 0.7)).toBeLessThan(0.1);
  expect(Math.abs(fit.logistic.estimate.intercept - 1)).toBeLessThan(0.2);
});

test('a task whose trials differ in their number of choices is refused before anybody is stuck in it', async () => {
  const data = scratchFolder();
  cpSync('examples/own-task.mjs', join(data, 'tasks', 'own-task.mjs'));
  writeFileSync(
    join(data, 'tasks', 'uneven.mjs'),
    `import task from './own-task.mjs';
    const design = (...inputs) => task.design(...inputs).map((trial, i) => (i ? { ...trial, choices: [...trial.choices, 'unsure'] } : trial));
    export default { ...task, name: 'uneven', design };`,
  );
  const { stderr } = await pragnanz('study', 'create', 'uneven', '--slug', 'uneven', '--data', data);
  expect(stderr).toMatch(/same number of choices/);
});

// Puts the server behind nginx, configured as docs/deployment.md says, and takes two studies over HTTPS in Chromium.
// usage: npx tsx bench/check-proxy.ts     (needs nginx and openssl)
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser } from '../test/support/browser.ts';
import { Participant } from '../test/support/participant.ts';
import { TestServer } from '../test/support/server.ts';
import { pragnanz, scratchFolder } from './support/measure.ts';

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

function ownExperiment(): string {
  const folder = scratchFolder();
  copyFileSync('node_modules/jspsych/dist/index.browser.min.js', join(folder, 'jspsych.js'));
  copyFileSync(
    'node_modules/@jspsych/plugin-html-button-response/dist/index.browser.min.js',
    join(folder, 'button.js'),
  );
  const scripts = ['jspsych.js', 'button.js', '/assets/extension/pragnanz.js'].map(
    (src) => `<script src="${src}"></script>`,
  );
  const trial = `{ type: jsPsychHtmlButtonResponse, stimulus: '', choices: ['Done'] }`;
  const start = `initJsPsych({ extensions: [{ type: jsPsychExtensionPragnanz }] }).run([${trial}])`;
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html><meta charset="utf-8">${scripts.join('')}<body><script>${start}</script>`,
  );
  return folder;
}

/** The manual's configuration, with only its ports and paths changed. */
async function startNginx(ports: { https: number; main: string; hosted: number }) {
  const folder = scratchFolder();
  chmodSync(folder, 0o755);
  const certificate = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=example.org -keyout privkey.pem -out fullchain.pem';
  execFileSync('openssl', certificate.split(' '), { cwd: folder, stdio: 'ignore' });
  const [, documented] = /```nginx\n(.*?)```/s.exec(readFileSync('docs/deployment.md', 'utf8')) ?? [];
  const http = documented
    .replaceAll('listen 443', `listen 127.0.0.1:${ports.https}`)
    .replace(':3000;', `:${ports.main};`)
    .replace(':3001;', `:${ports.hosted};`)
    .replaceAll(/\/etc\/letsencrypt\/live\/lab.example.org|\/var\/log\/nginx/g, folder);
  writeFileSync(join(folder, 'nginx.conf'), `daemon off; pid ${folder}/pid; events {} http { ${http} }`);
  const nginx = spawn('nginx', ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], { stdio: 'inherit' });
  while (!existsSync(join(folder, 'pid')) && nginx.exitCode === null) await sleep(50);
  return nginx;
}

const [https, hosted] = [await freePort(), await freePort()];
const [lab, tasks] = ['lab', 'tasks'].map((name) => `https://${name}.example.org:${https}`);
const data = scratchFolder();
pragnanz('study', 'create', 'contour', '--slug', 'dots', '--data', data, '--set', 'options.variedTurns=1');
pragnanz('study', 'create', 'jspsych', '--slug', 'own', '--data', data, '--folder', ownExperiment());
const args = ['--proxies', '1', '--public-url', lab, '--hosted-url', tasks, '--hosted-port', String(hosted)];
const server = await TestServer.start({ data, args });
const nginx = await startNginx({ https, hosted, main: new URL(server.url).port });
const browser = await launchBrowser(['--host-resolver-rules=MAP * 127.0.0.1', '--no-proxy-server']);
try {
  const person = await Participant.create(browser, { ignoreHTTPSErrors: true });
  await person.open(`${lab}/s/dots`);
  assert.equal(await person.complete(), 'finished');

  await person.open(`${lab}/s/own`);
  await person.click('I agree to take part');
  await person.page.waitForURL(`${tasks}/**`);
  await person.click('Done');
  await person.reach('finished');

  await person.open(`${lab}/console#secret=${server.secret}`);
  await person.page.getByText('dots').first().waitFor();
  assert.deepEqual(person.errors, []);
  for (const slug of ['dots', 'own']) {
    const [{ run, trials }] = await server.storedRuns(slug);
    assert.deepEqual([run.status, trials.length], ['finished', run.plannedTrials]);
  }
  assert.ok(server.stdout.includes(`${lab}/s/dots`));
  console.log('Behind nginx, over HTTPS: a task, an uploaded experiment and the console work.');
} finally {
  await browser.close();
  nginx.kill();
  await Promise.all([once(nginx, 'exit'), server.stop()]);
}

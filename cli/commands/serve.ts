import { Command, InvalidArgumentError, Option } from 'commander';
import { numberIn } from '../arguments.ts';
import type { ServeOptions } from '../serving.ts';
import { withDataOptions } from '../study-access.ts';

const port = numberIn({ min: 0, max: 65_535, whole: true });

function origin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol.startsWith('http') && url.href === `${url.origin}/`) return url.origin;
  throw new InvalidArgumentError('Give an origin with no path, such as https://lab.example.org.');
}

export const serveCommand = withDataOptions(new Command('serve'))
  .description('serve the studies and the console')
  .addOption(new Option('--port <n>', 'the port; 0 takes a free one').argParser(port).default(3000).env('PORT'))
  .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines in', '127.0.0.1')
  .option('--public-url <origin>', 'the address that participants use, behind a proxy', origin)
  .option('--proxies <n>', 'how many reverse proxies stand in front', numberIn({ min: 0, max: 10, whole: true }), 0)
  .option('--hosted-port <n>', 'the port for uploaded experiments (default: the next port)', port)
  .option('--hosted-url <origin>', 'the address that a proxy gives that port', origin)
  .option('--starter-studies', 'make a study of each main task, if there are no studies')
  .option('--new-secret', 'replace the console’s secret')
  .action(async (options: ServeOptions) => {
    const { serveUntilStopped } = await import('../serving.ts');
    await serveUntilStopped(options);
  });

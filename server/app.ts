import compression from 'compression';
import express, { type Express } from 'express';
import helmet from 'helmet';
import manifest from '../package.json' with { type: 'json' };
import { consolePage } from './pages.tsx';
import { assets } from './routes/assets.ts';
import { consoleRoutes } from './routes/console.ts';
import type { Context } from './routes/context.ts';
import { entryRoutes } from './routes/entry.ts';
import { notFound, replyWithRefusal } from './routes/errors.ts';
import { runRoutes } from './routes/run.ts';

/** Pages load nothing from another site. HTTPS is the proxy's business: a lab's own network may have none. */
const pageHeaders = helmet({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      styleSrc: ["'self'", "'unsafe-inline'"],
      imgSrc: ["'self'", 'data:', 'blob:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'self'"],
    },
  },
});

export function createApp(context: Context, proxies: number): Express {
  const app = express().disable('x-powered-by').disable('etag').set('trust proxy', proxies);
  // First, because nearly every request is a trial.
  app.use('/api/run', runRoutes(context));

  app.use(pageHeaders);
  app.use('/assets', assets('web'));
  app.use(compression(), (_request, response, next) => {
    response.set('Cache-Control', 'no-store');
    next();
  });
  app.use(entryRoutes(context));
  app.use('/api/console', consoleRoutes(context));
  app.get('/', (_request, response) => response.redirect('/console'));
  app.get('/console{/*page}', (_request, response) => response.send(consolePage()));
  app.get('/health', async (_request, response) => {
    await context.store.secret();
    response.json({ status: 'ok', version: manifest.version });
  });
  return app.use(notFound, replyWithRefusal(context.log));
}

import './styles/base.css';
import './styles/pages.css';
import './styles/calibration.css';
import './styles/stage.css';
import { Frame } from './pages/frame.tsx';
import { openDatabase } from './saving/database.ts';
import { say } from './study.ts';
import { visit } from './visit.tsx';

async function offerReload(name: 'storage' | 'error', cause: unknown): Promise<void> {
  console.error(cause);
  await new Frame().notify(name, { go: say('reload') });
  location.reload();
}

// A resume link pasted over the study's own, or the Back button, would otherwise show the page as it was.
addEventListener('hashchange', () => location.hash.startsWith('#resume=') && location.reload());
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());

// A page opens with its main button in focus, so an Enter that is held down would leaf through them all unread.
addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());

Promise.resolve()
  .then(openDatabase)
  .then(visit, (cause) => offerReload('storage', cause))
  .catch((cause) => offerReload('error', cause));

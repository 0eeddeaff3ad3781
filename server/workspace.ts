import { type Location, openStore } from './store/open.ts';
import type { Store } from './store/store.ts';
import { type Catalogue, loadCatalogue } from './studies/catalogue.ts';

/** A lab's data and tasks: what the server, its workers and the commands all work on. */
export interface Workspace {
  store: Store;
  catalogue: Catalogue;
}

export async function openWorkspace(location: Location): Promise<Workspace> {
  const catalogue = await loadCatalogue(location.folder);
  return { catalogue, store: await openStore(location) };
}

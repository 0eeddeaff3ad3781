import FlatQueue from 'flatqueue';
import { type Labels, renumber } from './labels.ts';
import { mergeCues } from './region-cues.ts';
import { type Contact, joinContacts, joinRegions, type Region, type RegionGraph } from './regions.ts';

/** Region `second` joins `first`, which keeps its number. */
export interface Merge {
  first: number;
  second: number;
  /** What the judge made of the pair. */
  affinity: number;
}

/** Rates two touching regions from the evidence on them. Higher merges sooner. */
export type Judge = (cues: number[], first: Region, second: Region) => number;

/** The group of each of `count` regions once the merges are made. */
export function labelsAfter(merges: Merge[], count: number): Labels {
  const roots = Uint16Array.from({ length: count }, (_, region) => region);
  for (const { first, second } of merges.toReversed()) roots[second] = roots[first];
  return renumber(roots);
}

/** Merges touching regions, always the pair that the judge rates highest, until `keep` are left. */
export function mergeGreedily(graph: RegionGraph, judge: Judge, keep = 1): { merges: Merge[]; rest: RegionGraph } {
  const regions = [...graph.regions];
  const touching = regions.map(() => new Map<number, Contact>());
  const queue = new FlatQueue<Contact>();
  const offer = (contact: Contact): void => {
    const [first, second] = [regions[contact.first], regions[contact.second]];
    touching[contact.first].set(contact.second, contact);
    touching[contact.second].set(contact.first, contact);
    queue.push(contact, -judge(mergeCues(first, second, contact, graph.clutter), first, second));
  };
  for (const contact of graph.contacts) offer(contact);

  const merges: Merge[] = [];
  while (regions.length - merges.length > keep) {
    const affinity = -(queue.peekValue() as number);
    const contact = queue.pop() as Contact;
    const { first, second } = contact;
    const isStale = touching[first].get(second) !== contact;
    if (isStale) continue;
    merges.push({ first, second, affinity });
    regions[first] = joinRegions(regions[first], regions[second], contact);
    touching[first].delete(second);
    touching[second].delete(first);
    for (const [neighbour, theirs] of touching[second]) {
      const ours = touching[first].get(neighbour);
      touching[first].set(neighbour, ours ? joinContacts(ours, theirs) : theirs);
      touching[neighbour].delete(second);
    }
    touching[second].clear();
    for (const [neighbour, shared] of touching[first]) offer({ ...shared, first, second: neighbour });
  }

  const groupOf = labelsAfter(merges, regions.length);
  const absorbed = new Set(merges.map(({ second }) => second));
  const rest: RegionGraph = { regions: [], contacts: [], clutter: graph.clutter };
  regions.forEach((region, index) => {
    if (absorbed.has(index)) return;
    rest.regions[groupOf[index]] = region;
    for (const [neighbour, contact] of touching[index]) {
      if (neighbour > index) rest.contacts.push({ ...contact, first: groupOf[index], second: groupOf[neighbour] });
    }
  });
  return { merges, rest };
}

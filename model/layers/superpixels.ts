import type { Labels } from './labels.ts';
import type { Measurements } from './measure.ts';
import { type Judge, labelsAfter, type Merge, mergeGreedily } from './merging.ts';
import { logOdds } from './network.ts';
import type { Uniform } from './random.ts';
import { connectCells, type Region } from './regions.ts';
import type { Settings } from './settings.ts';

/** A small image keeps at least this many cells in a superpixel, on average. */
const MIN_CELLS = 3;
/** An image of fewer pixels shows too little to divide. */
const TINY_PIXELS = 24 * 24;

export interface Superpixels {
  /** Each cell's superpixel. */
  superpixelOf: Labels;
  regions: Region[];
  /** Each superpixel's share of the image. */
  areas: number[];
  neighbours: number[][];
  /** Several plausible ways in which the superpixels merge, pair by pair, into one. */
  mergings: Merge[][];
}

/** Merges cells into superpixels, and those onwards in several ways. */
export function formSuperpixels(measured: Measurements, settings: Settings, random: Uniform): Superpixels {
  const { networks, smallFirst, jitter } = settings;
  const { count, width, height } = measured.cells;
  const evenly: Judge = (cues, first, second) =>
    logOdds(networks.merge, cues) - smallFirst * Math.log(Math.min(first.pixels, second.pixels));
  // The order of confident merges is shaken. Doubtful ones keep their odds, which say where to stop.
  const shaken: Judge = (cues) => {
    const odds = logOdds(networks.merge, cues);
    return odds + jitter * (random() - 0.5) * Math.max(0, Math.min(1, odds / 2));
  };
  const { merges, rest } = mergeGreedily(
    connectCells(measured.regions, measured.borders, networks.border),
    evenly,
    width * height < TINY_PIXELS ? 1 : Math.min(settings.superpixels, Math.ceil(count / MIN_CELLS)),
  );
  const neighbours = rest.regions.map((): number[] => []);
  for (const { first, second } of rest.contacts) {
    neighbours[first].push(second);
    neighbours[second].push(first);
  }
  return {
    superpixelOf: labelsAfter(merges, count),
    regions: rest.regions,
    areas: rest.regions.map(({ pixels }) => pixels / (width * height)),
    neighbours,
    mergings: Array.from({ length: settings.mergings }, () => mergeGreedily(rest, shaken).merges),
  };
}

import { CHANNELS, hellinger } from './appearance.ts';
import { type Contact, type Region, SUM } from './regions.ts';

// The small constants keep logs and ratios finite, and steady where there is little to measure.

const meanOf = (region: Region, sum: number): number => region.sums[sum] / region.pixels;
const gap = (one: Region, other: Region, sum: number): number => Math.abs(meanOf(one, sum) - meanOf(other, sum));

/** Adds to `cues` how two regions differ in look and place, whether or not they touch. */
export function addDifferences(cues: number[], one: Region, other: Region): number[] {
  cues.push(
    Math.log(1 + gap(one, other, SUM.lightness)),
    Math.log(0.5 + gap(one, other, SUM.a)),
    Math.log(0.5 + gap(one, other, SUM.b)),
    Math.sqrt(gap(one, other, SUM.x)),
    Math.sqrt(gap(one, other, SUM.y)),
  );
  for (let channel = 0; channel < CHANNELS; channel++) cues.push(hellinger(one.roots, other.roots, channel));
  return cues;
}

/** Adds to `cues` how much a region, one side of a contact, looks like a whole thing already. */
function addWholeness(cues: number[], region: Region, { length, edge }: Contact): void {
  const { sums } = region;
  const perimeter = sums[SUM.outlineLength] + sums[SUM.frameLength];
  const lightness = meanOf(region, SUM.lightness);
  cues.push(
    Math.log(sums[SUM.area]),
    Math.sqrt(length / perimeter),
    Math.log(perimeter / Math.sqrt(sums[SUM.area])),
    sums[SUM.frameLength] / perimeter,
    Math.sqrt((sums[SUM.outlineEdge] - edge + 0.002) / (sums[SUM.outlineLength] - length + 0.01)),
    Math.sqrt((sums[SUM.innerEdge] + 0.001) / (sums[SUM.innerLength] + 0.02)),
    Math.log(1 + meanOf(region, SUM.squaredLightness) - lightness ** 2),
    lightness / 100,
  );
}

/** Evidence on whether two regions that touch are parts of one thing. The first cue is the edge's mean log odds. */
export function mergeCues(one: Region, other: Region, contact: Contact, clutter: number): number[] {
  const { length, edge, edgeLogOdds, weakest, strongest } = contact;
  const cues = [
    edgeLogOdds / length,
    Math.sqrt(edge / length),
    weakest,
    strongest,
    Math.log(length),
    Math.log(0.01 + clutter),
  ];
  addDifferences(cues, one, other);
  addWholeness(cues, one.pixels < other.pixels ? one : other, contact);
  addWholeness(cues, one.pixels < other.pixels ? other : one, contact);
  return cues;
}

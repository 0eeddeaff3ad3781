import { randomBeta, randomNormal } from 'd3-random';
import { correlationForSharing } from './correlation.ts';
import { logistic, logOdds } from './network.ts';
import { logNormalCdf } from './normal.ts';
import { pairCues } from './pair-cues.ts';
import type { Uniform } from './random.ts';
import type { Settings } from './settings.ts';
import { type Sticks, shareShapes } from './sticks.ts';
import type { Superpixels } from './superpixels.ts';
import { lowRankSurfaces, type Surfaces, surfacesOf } from './surfaces.ts';
import { dot } from './vectors.ts';

/** Surfaces under which two superpixels share a layer the more often, the more people would join them. */
export function spatialSurfaces({ regions, mergings }: Superpixels, settings: Settings, random: Uniform): Surfaces {
  const { networks, pairGain, pairShift } = settings;
  const cuesOf = pairCues(regions, mergings);
  const correlationFor = correlationForSharing(settings.sticks);
  const correlations = regions.map(() => new Float64Array(regions.length).fill(1));
  for (let first = 0; first < regions.length; first++) {
    for (let second = 0; second < first; second++) {
      const sharing = logistic(pairGain * logOdds(networks.pair, cuesOf(first, second)) + pairShift);
      correlations[first][second] = correlations[second][first] = correlationFor(sharing);
    }
  }
  return lowRankSurfaces(correlations, settings.rank, settings.noise, random);
}

/** Surfaces of pure noise, which leave a Pitman–Yor mixture that knows nothing of space. */
export function independentSurfaces({ regions }: Superpixels): Surfaces {
  return surfacesOf(regions.map(() => new Float64Array(0)));
}

/** Draws each superpixel's layer from the prior. Some layers may cover nothing. */
export function drawLayers({ rank, loadings, noise }: Surfaces, sticks: Sticks, random: Uniform): Uint16Array {
  const normal = randomNormal.source(random)();
  const beta = randomBeta.source(random);
  const layerOf = new Uint16Array(loadings.length);
  let uncovered = [...loadings.keys()];
  for (let layer = 0; uncovered.length > 0; layer++) {
    const logShare = Math.log(beta(...shareShapes(sticks, layer))());
    const weights = Float64Array.from({ length: rank }, normal);
    for (const superpixel of uncovered) layerOf[superpixel] = layer;
    uncovered = uncovered.filter(
      (at) => logNormalCdf(dot(loadings[at], weights) + Math.sqrt(noise[at]) * normal()) >= logShare,
    );
  }
  return layerOf;
}

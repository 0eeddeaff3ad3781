/** Okabe and Ito's colours without their yellow, then three of Paul Tol's: distinct to colour-blind readers. */
export const GROUP_COLOURS = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#332288',
  '#882255',
  '#999933',
];

export const QUIET = '#566070';
export const RULE = '#c5cbd4';
export const WASH = '#eef1f5';

export const groupColour = (label: number): string => GROUP_COLOURS[label % GROUP_COLOURS.length];

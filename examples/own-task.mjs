import {
  catchLevel,
  defineExperiment,
  explainDots,
  levelsOption,
  logOdds,
  oneOrTwo,
  oneOrTwoOptions,
  oneOrTwoWording,
  paperModel,
  procedure,
  splitAt,
  trialOptions,
  z,
} from 'pragnanz/experiments';

const SPACING = 0.5;
const [ONE, TWO] = [splitAt(8, 8), splitAt(8, 4)];

// Eight dots in a row, in degrees. The last four are shifted sideways by `step` spacings.
const row = (step) => TWO.map((half, index) => [(index - 3.5) * SPACING, (half - 0.5) * step * SPACING]);

export default defineExperiment({
  name: 'step',
  title: 'A step in a line',
  summary: 'How large a sideways step breaks a dotted line in two?',
  options: z.strictObject({
    steps: levelsOption([0.25, 0.5, 0.75, 1, 1.5, 2], [0, 4], {
      most: 10,
      title: 'Steps',
      description: 'The sideways shift, in dot spacings.',
    }),
    ...trialOptions(20, 'step'),
    ...oneOrTwoOptions,
  }),
  wording: {
    ...oneOrTwoWording,
    question: 'One line or two?',
    'task.intro': 'You will see eight dots. Say whether they look like **one** line or **two**.',
    'example.one': 'One line',
    'example.two': 'Two lines',
  },
  ...oneOrTwo({
    plural: 'lines',
    reach: () => Math.hypot(3.5, 2) * SPACING,
    rank: ({ step }) => step,
    examples: () => ({ one: row(0), two: row(4), unclear: [row(0.75)] }),
  }),
  stimuli({ steps, dotDiameter }) {
    const stimulus = (step, key) => {
      return { key, level: key, features: { step }, geometry: { dots: row(step), diameter: dotDiameter, step } };
    };
    return [
      ...steps.map((step) => stimulus(step, `step ${step}`)),
      stimulus(0, catchLevel('one')),
      stimulus(4, catchLevel('two')),
    ];
  },
  method: (options) => `Half of a row of eight dots was shifted sideways. ${procedure(options)}`,
  predictors: {
    log_posterior_ratio: {
      description: 'BHG log posterior ratio, two lines to one',
      compute: ({ dots }, context) => logOdds(dots, [TWO], [ONE], paperModel('contour', context)),
    },
    step_size: { description: 'Step (dot spacings)', compute: ({ step }) => step },
  },
  predictorVersion: 1,
  model: { label: 'BHG', predictors: ['log_posterior_ratio'] },
  rivals: [{ label: 'Step size', predictors: ['step_size'] }],
  typicalObserver: { intercept: 0, slope: 0.5 },
  explain: (geometry, context) => explainDots(geometry, [TWO], [ONE], paperModel('contour', context)),
});

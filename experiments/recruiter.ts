import { z } from 'zod';

const code = (title: string, description: string) =>
  z.string().trim().max(100).default('').meta({ title, description });

const address = (title: string, description: string) =>
  z
    .union(
      [z.literal(''), z.url({ protocol: /^https?$/ }).max(2000)],
      'Give a full address, such as https://example.org.',
    )
    .default('')
    .meta({ title, description, format: 'uri' });

const parameter = (name: string) =>
  z
    .string()
    .regex(/^[\w-]{1,50}$/, 'Use letters, digits, - and _.')
    .default(name)
    .meta({ title: 'ID parameter', description: "The part of the link that carries the participant's ID." });

const link = z
  .strictObject({
    kind: z.literal('link'),
    completionCode: code('Completion code', 'Shown to everyone who finishes. Leave it empty to show the run’s own ID.'),
  })
  .meta({ title: 'Anonymous link' });

const prolific = z
  .strictObject({
    kind: z.literal('prolific'),
    idParameter: parameter('PROLIFIC_PID'),
    finishedCode: code('Completion code', 'Left empty, each code is made for you, to paste into Prolific.'),
    noConsentCode: code('No-consent code', 'For people who decline.'),
    screenedOutCode: code('Screened-out code', 'For a screen that is too small, or a failed calibration.'),
    fullCode: code('Study-full code', 'For people who arrive when every place is taken.'),
  })
  .meta({ title: 'Prolific' });

const sona = z
  .strictObject({
    kind: z.literal('sona'),
    idParameter: parameter('survey_code'),
    site: address('SONA site', 'Such as https://school.sona-systems.com.'),
    experimentId: code('Experiment ID', 'The experiment_id in SONA’s completion URL.'),
    creditToken: code('Credit token', 'The credit_token in that URL. It never leaves the server.'),
  })
  .meta({ title: 'SONA' });

const connect = z
  .strictObject({
    kind: z.literal('connect'),
    idParameter: parameter('participantId'),
    completionCode: code('Completion code', 'Give this or the completion redirect.'),
    finishedUrl: address('Completion redirect', 'The whole address that Connect issues, for finishers only.'),
    screenedOutUrl: address('Partial-complete redirect', 'For people who are screened out.'),
  })
  .meta({ title: 'CloudResearch Connect' });

export const recruiterSchema = z.discriminatedUnion('kind', [link, prolific, sona, connect]);

export type Recruiter = z.infer<typeof recruiterSchema>;

// An ordinary jsPsych experiment, of stock plugins only. The extension is the other addition for pragnanz.
const jsPsych = initJsPsych({ extensions: [{ type: jsPsychExtensionPragnanz }] });

/** A grid of dots whose rows are `ratio` times as far apart as its columns. */
function grid(ratio) {
  const steps = [-2, -1, 0, 1, 2];
  const dots = steps.flatMap((x) => steps.map((y) => `<circle cx="${40 * x}" cy="${40 * ratio * y}" r="6" />`));
  return `<svg width="300" viewBox="-150 -150 300 300" role="img" aria-label="Dots">${dots.join('')}</svg>`;
}

jsPsych.run([
  {
    type: jsPsychInstructions,
    pages: ['You will see four grids of dots. Say whether each looks like rows or like columns.'],
    show_clickable_nav: true,
    allow_backward: false,
  },
  {
    timeline: [
      { type: jsPsychHtmlKeyboardResponse, stimulus: '+', choices: 'NO_KEYS', trial_duration: 400 },
      {
        type: jsPsychHtmlButtonResponse,
        stimulus: () => grid(jsPsych.evaluateTimelineVariable('ratio')),
        choices: ['Rows', 'Columns'],
        data: { ratio: jsPsych.timelineVariable('ratio') },
        save_trial_parameters: { stimulus: false },
        on_finish(row) {
          row.saw_rows = row.response === 0;
        },
      },
    ],
    timeline_variables: [0.7, 0.9, 1.1, 1.4].map((ratio) => ({ ratio })),
    randomize_order: true,
  },
  { type: jsPsychSurveyText, questions: [{ prompt: 'Any comments?', name: 'comments' }] },
]);

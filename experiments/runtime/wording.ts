/**
 * All that the runtime says to a participant, in English. A study can replace any of it. `{name}` is a placeholder.
 * `consent.default` and `debrief.default` are Markdown; the rest is plain text.
 */
export const RUNTIME_WORDING = {
  noscript: 'This study needs JavaScript. Please turn it on and reload the page.',
  title: 'A study of visual perception',

  'consent.default': `You are invited to take part in a study of how people see patterns and shapes. You will look at \
pictures and answer a simple question about each. Some may appear only briefly, or be followed by flicker: please do \
not take part if flashing images affect you.

We store your answers and their timing, your browser's name and your screen's size. If a recruiting site sent you \
here, we also store the ID that it gave you. We do not store your IP address.

Taking part is your choice. You can withdraw at any time, without giving a reason.`,
  'debrief.default': `This study is about perceptual grouping: how vision decides which parts of a picture belong \
together. Your answers will be compared with the predictions of a mathematical model.`,
} as const;

/**
 * All that the runtime says to a participant, in English. A study can replace any of it. `{name}` is a placeholder.
 * `consent.default` and `debrief.default` are Markdown; the rest is plain text.
 */
export const RUNTIME_WORDING = {
  noscript: 'This study needs JavaScript. Please turn it on and reload the page.',
  title: 'A study of visual perception',
  contact: 'Questions? Contact {contact}',
  start: 'Start',
  continue: 'Continue',
  reload: 'Reload the page',
  progress: 'Progress',

  'consent.default': `You are invited to take part in a study of how people see patterns and shapes. You will look at \
pictures and answer a simple question about each. Some may appear only briefly, or be followed by flicker: please do \
not take part if flashing images affect you.

We store your answers and their timing, your browser's name and your screen's size. If a recruiting site sent you \
here, we also store the ID that it gave you. We do not store your IP address.

Taking part is your choice. You can withdraw at any time, without giving a reason.`,
  'debrief.default': `This study is about perceptual grouping: how vision decides which parts of a picture belong \
together. Your answers will be compared with the predictions of a mathematical model.`,
  'consent.length': 'About {minutes} min',
  'consent.agree': 'I agree to take part',
  'consent.decline': 'I do not agree',

  'questions.title': 'About you',
  'questions.text': 'You may leave any question unanswered.',
  'questions.skip': 'Prefer not to say',

  'fullscreen.title': 'Full screen',
  'fullscreen.text': 'This study works best in full screen. You can leave it at any time with the Escape key.',
  'fullscreen.enter': 'Enter full screen',
  'fullscreen.decline': 'Continue without it',
  'window.title': 'The window is too small',
  'window.text': 'The pictures do not fit. Please make the window larger, or turn your device upright.',
  'window.leave': 'I cannot: leave the study',

  'calibration.title': 'Measuring your screen',
  'calibration.intro':
    'To show the pictures at the right size, we need the size of your screen and how far away you sit. It takes ' +
    'about two minutes. You need a card the size of a bank card. No camera is used.',
  'calibration.again': 'The zoom or the screen has changed, so we have to measure again.',
  'calibration.start': 'Start measuring',
  'calibration.retry': 'Try again',
  'calibration.skip': 'Continue without measuring',
  'calibration.leave': 'I cannot: leave the study',
  'calibration.cards-differ':
    'Your two settings were too far apart. Hold the card flat against the screen, and match its edges closely.',
  'calibration.too-far':
    'The ball reached the edge of the window. Please sit closer or widen the window. Keep your right eye covered, ' +
    'and look only at the square.',
  'calibration.scattered':
    'The ball vanished at very different places. Keep your head still and your eye on the square, and do not ' +
    'follow the ball.',
  'calibration.implausible':
    'That gave an unlikely distance. Sit about an arm’s length from the screen, and press just as the ball vanishes.',
  'calibration.too-large': 'From where you sit, the pictures would not fit on your screen. Please sit closer.',
  'card.title': 'Match your card ({step} of 2)',
  'card.text1': 'Hold your card flat against the screen. Change the blue shape until it is exactly the same size.',
  'card.text2': 'Once more, as a check: make the blue shape exactly the size of your card.',
  'card.size': 'Size of the shape',
  'card.smaller': 'Smaller',
  'card.larger': 'Larger',
  'card.done': 'They match',
  'blind-spot.title': 'How far away do you sit?',
  'blind-spot.text':
    'Sit as you will during the study. Cover your right eye, and look at the black square with your left. Start ' +
    'the red ball, but keep looking at the square. The moment that the ball seems to vanish, press the button or ' +
    'the space bar.',
  'blind-spot.start': 'Start the ball',
  'blind-spot.gone': 'It vanished',
  'blind-spot.count': 'Round {number} of {total}',

  'instructions.title': 'What to do',
  'instructions.count': 'Page {number} of {total}',
  'instructions.next': 'Next',
  'instructions.back': 'Back',
  'instructions.again': 'Read the instructions again',
  'practice.title': 'Practice',
  'practice.text': 'First come {practice} practice rounds, to get used to the task. They do not count.',
  'main.title': 'Ready to begin',
  'main.text': 'The study itself has {total} rounds. The bar at the top shows how far you are.',
  'break.title': 'Time for a short break',
  'break.text': 'You have done {done} of {total} rounds. Rest your eyes, and go on when you are ready.',
  'resume.title': 'Welcome back',
  'resume.text': 'Your answers so far are safe. You will go on from where you left off.',
  'reopen.title': 'Welcome back',
  'reopen.text': 'Your answers so far are safe. The task will open again.',

  'withdraw.open': 'Withdraw',
  'withdraw.title': 'Withdraw from the study?',
  'withdraw.text': 'Your answers will not be used, and you will not be able to go on. This cannot be undone.',
  'withdraw.cancel': 'Stay in the study',
  'withdraw.confirm': 'Yes, withdraw',

  'loading.title': 'One moment',
  'loading.slow': 'We cannot reach the server, or the connection is slow. Keep this page open: it will keep trying.',
  'saving.title': 'Saving your answers',
  'saving.slow':
    'We cannot reach the server, or the connection is slow. Your answers are safe in this browser, and this page ' +
    'will keep trying. If you have to close it, open the same link in this browser later.',
  claim: 'If you cannot finish, write to the researcher to claim any payment or credit. Quote the reference {id}.',
  'claim.contact': 'If you cannot finish, contact {contact} to claim any payment or credit. Quote the reference {id}.',

  'finished.title': 'Thank you',
  'finished.text': 'You have finished, and all your answers are saved.',
  'no-consent.title': 'You have chosen not to take part',
  'no-consent.text': 'Thank you for considering it.',
  'screened-out.title': 'Sorry, you cannot take part this time',
  'screened-out.text': 'Your screen or set-up does not meet the needs of this study. Thank you for your time.',
  'screened-out.screen': 'The pictures need a larger screen, such as a computer’s.',
  'full.title': 'This study is full',
  'full.text': 'Every place has been taken. Thank you for your interest.',
  'withdrawn.title': 'You have withdrawn',
  'withdrawn.text': 'Your answers will not be used. Thank you for your time.',
  'exit.code': 'Your code',
  'exit.credited': 'Your credit is granted automatically.',
  'exit.return': 'Return to the recruiting site',
  'exit.reference': 'Your reference, should you write to the researcher: {id}',
  'exit.nextPerson': 'Start the next participant',

  'paused.title': 'This study is paused',
  'paused.text': 'It is not taking new participants at the moment. Please try again later.',
  'closed.title': 'This study has closed',
  'closed.text': 'It no longer takes participants. Thank you for your interest.',
  'missing-id.title': 'This link is incomplete',
  'missing-id.text': 'It lacks your participant ID. Please open the study from the site that recruited you.',
  'already-started.title': 'You have already started this study',
  'already-started.text':
    'Please go on in the browser where you began. If you cannot, ask the researcher for a link to resume.',
  'consent-changed.title': 'The consent form has changed',
  'consent-changed.text': 'Please reload the page and read the new one.',
  'bad-link.title': 'This link does not work',
  'bad-link.text': 'Check that you have the whole link, or ask the researcher for a new one.',
  'other-tab.title': 'Open in another tab',
  'other-tab.text': 'The study is now open in another tab or window. You can close this one.',
  'other-tab.continue': 'Continue here instead',
  'expired.title': 'Too much time has passed',
  'expired.text': 'You were away for longer than this study allows, so it cannot go on.',
  'expired.send': 'Send any unsaved answers',
  'unfinished.title': 'Not quite finished',
  'unfinished.text': 'The server could not complete your run. Please continue, to make up anything that it lacks.',
  'storage.title': 'Your browser blocks storage',
  'storage.text': 'We keep your answers in your browser until they are saved. Please allow site data for this page.',
  'error.title': 'Something went wrong',
  'error.text': 'Your answers so far are safe. Please reload the page to go on.',

  'preview.banner': 'Preview: these answers are kept apart from the study’s data.',
  'preview.shrunk':
    'The pictures are too large for this window, so the preview shrinks them. A participant would need a larger one.',
  'preview.fitting': 'Comparing your answers with the model…',
  'preview.report': 'Your answers against the model',
  'preview.noReport': 'These answers could not be compared with the model.',
  'preview.again': 'Take the preview again',
} as const;

import type { VNode } from 'preact';
import type { Demographics } from '../../messages.ts';
import { say, study } from '../study.ts';
import { Page } from './page.tsx';

export function QuestionsPage({ done }: { done(answers: Demographics): void }): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    const answers = [...new FormData(event.target as HTMLFormElement)] as [string, string][];
    done(Object.fromEntries(answers.filter(([, answer]) => answer.trim())));
  };
  return (
    <Page name="questions" title={say('questions.title')}>
      <p class="aside">{say('questions.text')}</p>
      <form onSubmit={submit} autocomplete="off">
        {study.demographics.map(({ name, text, choices }) => (
          <div class="field" key={name}>
            <label for={`question-${name}`}>{text}</label>
            {choices.length === 0 ? (
              <input id={`question-${name}`} name={name} type="text" maxLength={1000} />
            ) : (
              <select id={`question-${name}`} name={name}>
                <option value="">{say('questions.skip')}</option>
                {choices.map((choice) => (
                  <option key={choice} value={choice}>
                    {choice}
                  </option>
                ))}
              </select>
            )}
          </div>
        ))}
        <div class="actions">
          <button type="submit" class="button primary">
            {say('continue')}
          </button>
        </div>
      </form>
    </Page>
  );
}

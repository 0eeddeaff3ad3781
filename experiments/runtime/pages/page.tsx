import type { ComponentChildren, VNode } from 'preact';

interface PageProps {
  /** Names the kind of page, for styles and tests. */
  name: string;
  title: string;
  /** Uses the whole width of the window. */
  wide?: boolean;
  children: ComponentChildren;
}

export function Page({ name, title, wide, children }: PageProps): VNode {
  return (
    <section class={wide ? 'page wide' : 'page'} data-page={name}>
      <h1 tabIndex={-1}>{title}</h1>
      {children}
    </section>
  );
}

interface ButtonProps {
  label: string;
  primary?: boolean;
  /** Takes the focus when its page opens, so that Space or Enter presses it. */
  focused?: boolean;
  onClick(): void;
}

export function Button({ label, primary, focused, onClick }: ButtonProps): VNode {
  return (
    <button type="button" class={primary ? 'button primary' : 'button'} data-focused={focused} onClick={onClick}>
      {label}
    </button>
  );
}

/** HTML that the server made from Markdown, in which it escapes all markup. */
export function Prose({ html }: { html: string }): VNode {
  return <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

export interface Message {
  name: string;
  title: string;
  /** Paragraphs. */
  text: string[];
  /** The labels of the main button and of a second one. */
  go?: string;
  other?: string;
}

export function MessagePage({ name, title, text, go, other, done }: Message & { done(went: boolean): void }): VNode {
  return (
    <Page name={name} title={title}>
      {text.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {(go || other) && (
        <div class="actions">
          {go && <Button primary focused label={go} onClick={() => done(true)} />}
          {other && <Button label={other} onClick={() => done(false)} />}
        </div>
      )}
    </Page>
  );
}

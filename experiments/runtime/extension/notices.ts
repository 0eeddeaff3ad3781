// What the extension shows. Styles are inline, because the page and its style sheets are the researcher's.

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  text: string,
  style: string,
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.textContent = text;
  made.style.cssText = `font: 16px/1.5 system-ui, sans-serif; color: #1c2330; background: #fff; ${style}`;
  return made;
}

function button(label: string, onClick: () => void, style: string): HTMLButtonElement {
  const made = element('button', label, `border: 1px solid #69727f; border-radius: 6px; cursor: pointer; ${style}`);
  made.onclick = onClick;
  return made;
}

let curtain: HTMLDialogElement | undefined;

/** Covers the experiment for good, in place of any earlier cover. */
export function cover(text: string, action?: { label: string; onClick(): void }): void {
  curtain?.remove();
  const fill = 'width: 100vw; height: 100vh; max-width: none; max-height: none; border: 0; box-sizing: border-box';
  curtain = element('dialog', '', `${fill}; padding: 20vh max(24px, 50vw - 18em); text-align: center`);
  curtain.setAttribute('aria-label', text);
  // Browsers let a page refuse only the first Escape.
  curtain.onclose = () => curtain?.showModal();
  // The experiment behind it must not take these keys as answers.
  curtain.onkeydown = (event) => event.stopPropagation();
  curtain.append(element('p', text, 'font-size: 18px; white-space: pre-line'));
  if (action) curtain.append(button(action.label, action.onClick, 'padding: 10px 20px'));
  document.body.append(curtain);
  curtain.showModal();
}

export function addCornerButton(label: string, onClick: () => void): void {
  const place = 'position: fixed; inset: auto 8px 8px auto; z-index: 1000';
  const corner = button(label, onClick, `${place}; padding: 2px 10px; font-size: 13px`);
  // Or a Space that is meant for the experiment would press it again.
  corner.addEventListener('click', () => corner.blur());
  document.body.append(corner);
}

export function addBanner(text: string): void {
  const banner = element('p', text, 'position: fixed; inset: 0 0 auto; margin: 0; padding: 8px; background: #ffe9a8');
  banner.setAttribute('role', 'alert');
  document.body.append(banner);
}

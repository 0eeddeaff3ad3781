import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Swaps the page's content without reloading it, so that the reader keeps their place and what they had unfolded. */
function show(html: string, page: Document): void {
  const { head, body } = new DOMParser().parseFromString(html, 'text/html');
  const unfolded = [...page.querySelectorAll('details')].map(({ open }) => open);
  for (const [i, details] of body.querySelectorAll('details').entries()) details.open = unfolded[i] ?? details.open;
  // The console shows the label itself, where it stays in view.
  body.querySelector('header.simulated')?.remove();
  body.style.fontFamily = getComputedStyle(document.body).fontFamily;
  page.head.replaceWith(head);
  page.body.replaceWith(body);
}

/** The report, as tall as its content. The sandbox lets no script run in it, and lets the console reach into it. */
export function ReportFrame({ html }: { html: string }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const [page, setPage] = useState<Document | null>(null);
  useLayoutEffect(() => {
    if (!page) return undefined;
    show(html, page);
    const grow = (): void => frame.current?.style.setProperty('height', `${page.documentElement.offsetHeight + 1}px`);
    grow();
    const observer = new ResizeObserver(grow);
    observer.observe(page.documentElement);
    return () => observer.disconnect();
  }, [html, page]);
  return (
    <iframe
      ref={frame}
      class="report"
      title="Report"
      sandbox="allow-same-origin"
      srcdoc='<!doctype html><html lang="en">'
      onLoad={(event) => setPage(event.currentTarget.contentDocument)}
    />
  );
}

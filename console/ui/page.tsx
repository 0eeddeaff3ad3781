import { ChevronLeft } from 'lucide-preact';
import type { ComponentChildren, CSSProperties, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { HOME } from '../paths.ts';

export function BackLink({ href, children }: { href: string; children: string }): JSX.Element {
  return (
    <a class="back" href={href}>
      <ChevronLeft />
      {children}
    </a>
  );
}

interface PageHeadProps {
  title: string;
  badge?: ComponentChildren;
  about?: ComponentChildren;
  /** The page's actions. */
  children?: ComponentChildren;
}

export function PageHead({ title, badge, about, children }: PageHeadProps): JSX.Element {
  useEffect(() => {
    document.title = `${title} · pragnanz`;
  }, [title]);
  return (
    <div class="page-head">
      <div>
        <div class="row">
          <h1>{title}</h1>
          {badge}
        </div>
        {about && <p class="quiet">{about}</p>}
      </div>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function NotFound({ children }: { children?: string }): JSX.Element {
  return (
    <PageHead title="Nothing here" about={children ?? 'The console has no page at this address.'}>
      <a class="button primary" href={HOME}>
        See all studies
      </a>
    </PageHead>
  );
}

interface CardProps {
  title: string;
  about?: ComponentChildren;
  action?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, about, action, children }: CardProps): JSX.Element {
  return (
    <section class="card stack">
      <div class="card-head">
        <div>
          <h2>{title}</h2>
          {about && <p class="hint">{about}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

/** Names and values. A row without a value is left out. */
export function Facts({ rows, wide }: { rows: [ComponentChildren, ComponentChildren][]; wide?: boolean }): JSX.Element {
  const given = rows.filter(([, value]) => value || value === 0);
  return (
    <dl class={wide ? 'facts-wide' : 'facts'}>
      {given.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** On a phone, each row becomes a block in which the cells carry their column's name. */
export function Table({ columns, rows }: { columns: string[]; rows: ComponentChildren[][] }): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {columns.map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr>
            {cells.map((cell, i) => (
              <td data-column={columns[i]}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Markup that pragnanz made, and in which it escaped all users' text. */
export function Markup({ html, ...attributes }: { html: string; class: string; style?: CSSProperties }): JSX.Element {
  return <div {...attributes} dangerouslySetInnerHTML={{ __html: html }} />;
}

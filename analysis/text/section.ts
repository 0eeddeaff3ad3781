/** The first row is the header. The first column holds names, and the others numbers. */
export type Table = string[][];

export interface Section {
  id:
    | 'headline'
    | 'rivals'
    | 'pooled'
    | 'answers'
    | 'models'
    | 'hyperparameters'
    | 'conditions'
    | 'exclusions'
    | 'missing';
  title: string;
  /** Paragraphs and tables, in order. */
  blocks: (string | Table)[];
}

export type Block = string | Table | false | null | undefined;

export const NONE = '–';

export const section = (id: Section['id'], title: string, ...blocks: Block[]): Section => ({
  id,
  title,
  blocks: blocks.filter((block): block is string | Table => Boolean(block)),
});

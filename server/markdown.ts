import MarkdownIt from 'markdown-it';

// Raw HTML stays text, and script links are refused: both are markdown-it's defaults.
const markdown = new MarkdownIt({ linkify: true });

// Following a link in place would take a participant out of the study.
markdown.renderer.rules.link_open = (tokens, index, options, _env, renderer) => {
  tokens[index].attrSet('target', '_blank');
  tokens[index].attrSet('rel', 'noopener noreferrer');
  return renderer.renderToken(tokens, index, options);
};

export function renderMarkdown(text: string): string {
  return markdown.render(text);
}

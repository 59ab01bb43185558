// Which section a URL goes in.
import { OTHER_SECTION, type SectionRule } from '../../model/section.ts';
import { pathOf } from '../../url/normalise.ts';
import { compilePattern } from '../../url/pattern.ts';

export interface Sections {
  /** In the order of the index. */
  names: string[];
  sectionOf(url: string): string;
}

/** As for the filters, a pattern sees a URL's path without the folder that `--public-url` adds. */
export function createSections(rules: readonly SectionRule[], publicBase: string): Sections {
  const compiled = rules.map(({ name, pattern }) => ({ name, matches: compilePattern(pattern) }));
  const root = `${publicBase}/`;
  return {
    names: [...new Set(rules.map(({ name }) => name)), OTHER_SECTION],
    sectionOf(url) {
      const path = url.startsWith(root) ? url.slice(publicBase.length) : pathOf(url);
      return compiled.find(({ matches }) => matches(path))?.name ?? OTHER_SECTION;
    },
  };
}

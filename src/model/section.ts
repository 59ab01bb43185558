/** The URLs that match `pattern` go in the section `name`. A section may have several rules. */
export interface SectionRule {
  name: string;
  pattern: string;
}

/** The section of the URLs that match no rule. */
export const OTHER_SECTION = 'other';

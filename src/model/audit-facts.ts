/** What only an audit needs of a page, and is too large to read with the page's other facts. Plain JSON. */
export interface AuditFacts {
  /** The text of the page's first link to each path on the site. */
  linkTexts: Record<string, string>;
}

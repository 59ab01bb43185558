// The overview's layout, on top of the audit report's base style.

export const STYLE = `
[hidden] {
  display: none !important;
}
h1 {
  margin: 0.5rem 0;
}
section {
  margin-top: 1.75rem;
}
#url-search {
  width: 100%;
  padding: 0.5rem 0.85rem;
  border: 1px solid var(--unknown);
  border-radius: 6px;
  background: var(--card);
  color: inherit;
  font: inherit;
}
#search-status:empty,
.concerns:empty {
  display: none;
}
.sites {
  margin-top: 0.5rem;
}
.site {
  padding: 0.75rem 1.5rem;
  border-top: 1px solid var(--line);
}
.site-columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 140px 4.5rem 15.5rem 9rem;
  gap: 0 1.5rem;
  align-items: start;
}
.site-titles {
  padding: 0.55rem 1.5rem;
  color: var(--muted);
  font-size: 0.8125rem;
}
.site h3 {
  margin: 0;
}
.site-name {
  color: inherit;
  text-decoration: none;
}
.site-audit {
  margin-left: 0.5rem;
  font-size: 0.8125rem;
  font-weight: 400;
}
.site-trend {
  width: 140px;
  height: 32px;
}
.site-trend polygon {
  fill: color-mix(in srgb, var(--accent) 12%, transparent);
}
.site-trend polyline {
  fill: none;
  stroke: var(--accent);
  stroke-width: 1.5;
  stroke-linejoin: round;
}
.site-trend circle {
  fill: var(--error);
}
.site-time {
  font-size: 0.875rem;
}
.site-time small,
.concern-text small {
  display: block;
}
.site-label {
  color: var(--muted);
  font-size: 0.8125rem;
}
.concerns {
  margin: 0.25rem 0;
  list-style: none;
}
.concerns li {
  display: grid;
  grid-template-columns: 6.75rem minmax(0, 1fr);
  gap: 0.25rem 0.75rem;
  align-items: baseline;
  padding: 0.15rem 0;
}
.concern-text {
  font-size: 0.875rem;
  overflow-wrap: anywhere;
  unicode-bidi: isolate;
}
.concern-text a {
  margin-left: 0.35rem;
}
.site-changes {
  color: var(--muted);
  font-size: 0.8125rem;
}
.site-changes summary {
  width: fit-content;
  padding: 0;
  cursor: pointer;
}
.site-changes table {
  margin-top: 0.5rem;
  color: var(--text);
}
.site-changes td {
  padding: 0.3rem 1rem 0.3rem 0;
  border-top: 1px solid var(--line);
  vertical-align: top;
}
.site-changes td:not(:last-child) {
  width: 1%;
  white-space: nowrap;
}
.site-changes .evidence {
  font-size: inherit;
}
@media (width > 60rem) {
  .site-label {
    position: absolute;
    clip-path: inset(50%);
  }
  .concerns:empty + .site-changes {
    margin-top: -1.1rem;
  }
}
@media (width <= 60rem) {
  .site {
    padding: 0.75rem 1rem;
  }
  .site-titles {
    display: none;
  }
  .site:first-of-type {
    border-top: 0;
  }
  .site-columns {
    grid-template-columns: 1fr 1fr;
    gap: 0.35rem 1rem;
  }
  .site h3 {
    grid-column: 1 / -1;
  }
  .site-listed {
    align-self: center;
    text-align: left;
  }
  .site-time .site-label {
    display: block;
  }
  .concerns li {
    grid-template-columns: minmax(0, 1fr);
    justify-items: start;
  }
  .site-changes tr {
    display: flex;
    flex-wrap: wrap;
    padding: 0.3rem 0;
    border-top: 1px solid var(--line);
  }
  .site-changes td:nth-child(n) {
    width: auto;
    padding: 0 1rem 0 0;
    border: 0;
  }
  .site-changes td:last-child {
    width: 100%;
  }
}
`;

// Spells each file's URL as the site does: by its canonical, a sitemap, the links to it, or else the site's habit.
import type { SiteFolder } from '../../fetch/folder/site-folder.ts';
import type { Spelling } from '../../fetch/folder/static-host.ts';
import { type Form, isIndexFile, pathIn } from '../../fetch/folder/static-routes.ts';
import type { Survey, SurveyedFile } from './survey.ts';

/** A tie goes to the form that more hosts serve. */
const FORMS: Form[] = ['slash', 'file', 'bare'];

function commonest(counts: Record<Form, number>): Form | undefined {
  const form = FORMS.reduce((best, each) => (counts[each] > counts[best] ? each : best));
  return counts[form] > 0 ? form : undefined;
}

/** The home page has a slash on every site, so it shows no habit. */
const isHome = (file: string): boolean => isIndexFile(file) && file.lastIndexOf('/') === 0;

/** An extension works on every host, so one page without it is too little to drop it from the others. */
const MIN_BARE_PAGES = 2;

/** How many files the site names in each form. */
function countForms(survey: Survey, ofIndexFiles: boolean): Record<Form, number> {
  const counts = { file: 0, slash: 0, bare: 0 };
  for (const [file, { canonical, inSitemap, links }] of survey) {
    const form = canonical ?? inSitemap ?? commonest(links);
    if (form && isIndexFile(file) === ofIndexFiles && !isHome(file)) counts[form]++;
  }
  return counts;
}

export function spellFiles(folder: SiteFolder, survey: Survey): Map<string, Spelling> {
  const [indexForms, flatForms] = [countForms(survey, true), countForms(survey, false)];
  const indexHabit = commonest(indexForms) ?? 'slash';
  // A host that serves folders without their slash serves files without their extension too.
  const barePages = flatForms.bare + (indexHabit === 'bare' ? indexForms.bare : 0);
  const flatHabit = barePages >= MIN_BARE_PAGES && commonest(flatForms) !== 'file' ? 'bare' : 'file';

  function spell(file: string, { canonical, inSitemap, links, hasRelativeLinks }: SurveyedFile): Spelling {
    const isIndex = isIndexFile(file);
    // A link that lacks the slash on a site that has them is a slip, which the host mends with a redirect.
    const needsSlash = isIndex && (indexHabit !== 'bare' || hasRelativeLinks);
    const unlessSlip = (form: Form | undefined): Form | undefined => (form === 'bare' && needsSlash ? 'slash' : form);
    const evidence: [Spelling['source'], Form | undefined][] = [
      ['canonical', canonical],
      ['sitemap', inSitemap],
      ['links', isHome(file) ? 'slash' : unlessSlip(commonest(links))],
      ['habit', unlessSlip(isIndex ? indexHabit : flatHabit)],
      ['habit', 'slash'],
    ];
    for (const [source, form] of evidence) {
      const path = form && pathIn(folder, file, form);
      if (path) return { path, source };
    }
    return { path: file, source: 'habit' };
  }

  return new Map(Array.from(survey, ([file, entry]) => [file, spell(file, entry)]));
}

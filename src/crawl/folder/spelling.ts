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

function habitOf(survey: Survey, ofIndexFiles: boolean): Form | undefined {
  const counts = { file: 0, slash: 0, bare: 0 };
  for (const [file, { canonical, inSitemap, links }] of survey) {
    const form = canonical ?? inSitemap ?? commonest(links);
    if (form && isIndexFile(file) === ofIndexFiles && !isHome(file)) counts[form]++;
  }
  return commonest(counts);
}

export function spellFiles(folder: SiteFolder, survey: Survey): Map<string, Spelling> {
  const indexHabit = habitOf(survey, true) ?? 'slash';
  // A host that serves folders without their slash serves files without their extension too.
  const flatHabit = habitOf(survey, false) ?? (indexHabit === 'bare' ? 'bare' : 'file');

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

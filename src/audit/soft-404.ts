import type { DocumentPage } from '../model/page.ts';

/** Why a page that answers 200 seems to be an error page, if it does. */
export const soft404Evidence = (page: DocumentPage, ..._: unknown[]): string | undefined => page.errorTitle;

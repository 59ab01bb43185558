const ESCAPES: Record<string, string> = { '&': '&amp;', "'": '&apos;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

/** Markup, and the characters that XML cannot hold at all: controls, non-characters and lone surrogates. */
const UNSAFE = /[&'"<>]|[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export const escapeXml = (text: string): string => text.replace(UNSAFE, (character) => ESCAPES[character] ?? '');

// A page's links as one list of numbers: the target's id, with the kind of link in the two low bits.

export const LINK = {
  followed: 0,
  nofollow: 1,
  /** A redirect or a canonical, which costs a visitor no click. */
  forward: 2,
  /** A followed link that hreflang makes. */
  alternate: 3,
} as const;

export type LinkKind = (typeof LINK)[keyof typeof LINK];
export type PackedLinks = Uint32Array;

export const NO_LINKS: PackedLinks = new Uint32Array(0);

export const packLink = (id: number, kind: LinkKind): number => id * 4 + kind;
export const targetOf = (link: number): number => link >>> 2;
export const kindOf = (link: number): LinkKind => (link & 3) as LinkKind;

export const isFollowedLink = (link: number): boolean =>
  kindOf(link) === LINK.followed || kindOf(link) === LINK.alternate;

export const linksToBlob = (links: PackedLinks): Uint8Array =>
  new Uint8Array(links.buffer, links.byteOffset, links.byteLength);

export function linksFromBlob(blob: Uint8Array | null | undefined): PackedLinks {
  if (!blob) return NO_LINKS;
  const aligned = blob.byteOffset % 4 === 0 ? blob : new Uint8Array(blob);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.byteLength >>> 2);
}

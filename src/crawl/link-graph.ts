import type { LinkFacts } from '../model/facts.ts';
import { MAX_REDIRECTS } from '../model/limits.ts';
import type { Frontier } from '../store/frontier.ts';
import { isFollowedLink, kindOf, LINK, type PackedLinks, targetOf } from '../store/packed-links.ts';

/** The depth at which URLs from a sitemap start: deeper than any that links from the seed lead to. */
export const UNLINKED_DEPTH = 2 ** 24;

/** The depth of a listed URL that nothing leads to any more. Its links are not followed. */
const DIRECT_DEPTH = 2 * UNLINKED_DEPTH;

/** Why a link to a URL was not followed. */
export const UNFOLLOWED = { nofollow: 1, redirects: 2 } as const;

const STATUS = { unknown: 0, waiting: 1, taken: 2, done: 3 };

// A URL's fields. They lie side by side, so that following a link touches one place in memory.
const DEPTH = 0;
const PARENT = 1;
const INBOUND = 2;
/** Holds four bytes: the status, the redirects that led here, the reason from `UNFOLLOWED`, and the marks. */
const SMALL = 3;
const FIELDS = 4;
const [STATUS_BYTE, HOPS_BYTE, UNFOLLOWED_BYTE, MARKS_BYTE] = [0, 1, 2, 3];
const MARK = { admitted: 1, linksCounted: 2 };

/** The shortest known way from the seed to each URL, in 16 bytes a URL. It feeds the frontier. */
export class LinkGraph implements LinkFacts {
  /** How many URLs are queued. */
  waiting = 0;
  readonly #frontier: Frontier;
  readonly #followsNofollow: boolean;
  #words = new Int32Array(FIELDS * 1024);
  #bytes = new Uint8Array(this.#words.buffer);

  constructor(frontier: Frontier, followsNofollow: boolean) {
    this.#frontier = frontier;
    this.#followsNofollow = followsNofollow;
  }

  isReached(id: number): boolean {
    return this.#byte(id, STATUS_BYTE) !== STATUS.unknown;
  }

  /** Clicks from the seed, or undefined when no followed link from there leads to it. */
  depthOf(id: number): number | undefined {
    const depth = this.#word(id, DEPTH);
    return this.isReached(id) && depth < UNLINKED_DEPTH ? depth : undefined;
  }

  /** The page before this one on the shortest way, or the page whose link to it was not followed. */
  parentOf(id: number): number | undefined {
    return this.#word(id, PARENT) || undefined;
  }

  inboundOf(id: number): number {
    return this.#word(id, INBOUND);
  }

  /** A redirect or a canonical is the last step on the way to it. */
  isForwarded(id: number): boolean {
    return this.#byte(id, HOPS_BYTE) > 0;
  }

  isDone(id: number): boolean {
    return this.#byte(id, STATUS_BYTE) === STATUS.done;
  }

  wasAskedDirectly(id: number): boolean {
    return this.#word(id, DEPTH) >= DIRECT_DEPTH;
  }

  reachDirectly(id: number): void {
    this.reach(id, DIRECT_DEPTH);
  }

  whyUnfollowed(id: number): number {
    return this.isReached(id) ? 0 : this.#byte(id, UNFOLLOWED_BYTE);
  }

  /** Notes a way to `id`. A shorter way to a finished page queues it again, to lower the depth of its links too. */
  reach(id: number, depth: number, parent = 0, hops = 0): void {
    this.#makeRoom(id);
    const status = this.#byte(id, STATUS_BYTE);
    if (status !== STATUS.unknown && depth >= this.#word(id, DEPTH)) return;
    this.#words[id * FIELDS + DEPTH] = depth;
    this.#words[id * FIELDS + PARENT] = parent;
    this.#setByte(id, HOPS_BYTE, hops);
    if (status !== STATUS.taken) this.requeue(id);
  }

  requeue(id: number): void {
    if (this.#byte(id, STATUS_BYTE) !== STATUS.waiting) this.waiting++;
    this.#setByte(id, STATUS_BYTE, STATUS.waiting);
    this.#frontier.add(id, this.#word(id, DEPTH));
  }

  /** False for a frontier row whose URL has since been queued again at a smaller depth. */
  isWaitingAt(id: number, depth: number): boolean {
    return this.#byte(id, STATUS_BYTE) === STATUS.waiting && this.#word(id, DEPTH) === depth;
  }

  take(id: number): void {
    this.#setByte(id, STATUS_BYTE, STATUS.taken);
    this.waiting--;
  }

  wasAdmitted(id: number): boolean {
    return (this.#byte(id, MARKS_BYTE) & MARK.admitted) !== 0;
  }

  admit(id: number): void {
    this.#mark(id, MARK.admitted);
  }

  /** Marks a page as done, and follows its links. */
  finish(id: number, links: PackedLinks): void {
    const depth = this.#word(id, DEPTH);
    const hops = this.#byte(id, HOPS_BYTE) + 1;
    const counts = links.length > 0 && this.#mark(id, MARK.linksCounted);
    this.#setByte(id, STATUS_BYTE, STATUS.done);
    for (const link of links) {
      const target = targetOf(link);
      const kind = kindOf(link);
      if (isFollowedLink(link) || (kind === LINK.nofollow && this.#followsNofollow)) {
        this.reach(target, depth + 1, id);
        if (counts) this.#words[target * FIELDS + INBOUND] = this.inboundOf(target) + 1;
      } else if (kind !== LINK.forward) this.#leaveUnfollowed(target, UNFOLLOWED.nofollow, id);
      else if (hops > MAX_REDIRECTS) this.#leaveUnfollowed(target, UNFOLLOWED.redirects, id);
      else this.reach(target, depth, id, hops);
    }
  }

  isAuditOnly(): boolean {
    return false;
  }

  /** The graph as it is now, for the sitemap. What this graph comes to afterwards is the audit's alone. */
  freeze(): LinkFacts {
    const frozen = new LinkGraph(this.#frontier, this.#followsNofollow);
    frozen.#words = this.#words.slice();
    frozen.#bytes = new Uint8Array(frozen.#words.buffer);
    return {
      depthOf: (id) => frozen.depthOf(id),
      parentOf: (id) => frozen.parentOf(id),
      inboundOf: (id) => frozen.inboundOf(id),
      wasAskedDirectly: (id) => frozen.wasAskedDirectly(id),
      isAuditOnly: (id) =>
        frozen.isReached(id)
          ? this.wasAdmitted(id) && !frozen.wasAdmitted(id)
          : this.isReached(id) || (this.whyUnfollowed(id) !== 0 && frozen.whyUnfollowed(id) === 0),
    };
  }

  #leaveUnfollowed(id: number, why: number, parent: number): void {
    this.#makeRoom(id);
    if (this.isReached(id) || this.#byte(id, UNFOLLOWED_BYTE) >= why) return;
    this.#setByte(id, UNFOLLOWED_BYTE, why);
    this.#words[id * FIELDS + PARENT] = parent;
  }

  /** Gives false when the mark was set already. */
  #mark(id: number, mark: number): boolean {
    const marks = this.#byte(id, MARKS_BYTE);
    this.#setByte(id, MARKS_BYTE, marks | mark);
    return (marks & mark) === 0;
  }

  #word(id: number, field: number): number {
    return this.#words[id * FIELDS + field] ?? 0;
  }

  #byte(id: number, byte: number): number {
    return this.#bytes[(id * FIELDS + SMALL) * 4 + byte] ?? 0;
  }

  #setByte(id: number, byte: number, value: number): void {
    this.#bytes[(id * FIELDS + SMALL) * 4 + byte] = value;
  }

  #makeRoom(id: number): void {
    if (id * FIELDS < this.#words.length) return;
    const words = new Int32Array(Math.ceil(id * 1.5) * FIELDS);
    words.set(this.#words);
    this.#words = words;
    this.#bytes = new Uint8Array(words.buffer);
  }
}

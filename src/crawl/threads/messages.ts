import type { ClientSettings } from '../../fetch/http-client.ts';
import type { Task, Visit } from '../../model/page.ts';
import type { Reading } from '../visit.ts';

export interface ThreadSetup {
  reading: Reading;
  client: ClientSettings;
}

export interface Order {
  id: number;
  task: Task;
  cookie?: string;
}

/** A visit travels as JSON, which is quicker to read back than a structured clone. */
export type Delivery = 'ready' | [id: number, json: string];

export const encodeVisit = (visit: Visit): string => JSON.stringify(visit);
export const decodeVisit = (json: string): Visit => JSON.parse(json);

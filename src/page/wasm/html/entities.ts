// JavaScript decodes entities. Its recent answers are kept here, since pages repeat a few entities.
import { writeEntity } from '../strings';
import { areEqual, byteAt, HASH_SIGN, isDigit, isLetter } from './bytes';

const SEMICOLON = 0x3b;
const MAX_ENTITY_LENGTH = 33;
/** A few entities are longer decoded than written. */
const MAX_DECODED_LENGTH = 48;
const SLOTS = 256;

export class Entity {
  readonly written: i32 = i32(heap.alloc(MAX_ENTITY_LENGTH));
  readonly decoded: i32 = i32(heap.alloc(MAX_DECODED_LENGTH));
  writtenLength: i32 = 0;
  decodedLength: i32 = 0;
}

const recent = new StaticArray<Entity>(SLOTS);
for (let slot = 0; slot < SLOTS; slot++) recent[slot] = new Entity();

function isEntityByte(byte: i32): bool {
  return isLetter(byte) || isDigit(byte) || byte === HASH_SIGN;
}

/** The entity whose `&` is at `start`. */
export function entityAt(start: i32): Entity {
  const limit = start + MAX_ENTITY_LENGTH;
  let end = start + 1;
  let hash = 0;
  while (end < limit && isEntityByte(byteAt(end))) hash = hash * 31 + byteAt(end++);
  if (end < limit && byteAt(end) === SEMICOLON) end++;
  const length = end - start;
  const entity = recent[hash & (SLOTS - 1)];
  if (entity.writtenLength !== length || !areEqual(entity.written, start, length)) {
    memory.copy(entity.written, start, length);
    entity.writtenLength = length;
    entity.decodedLength = writeEntity(start, end, entity.decoded);
  }
  return entity;
}

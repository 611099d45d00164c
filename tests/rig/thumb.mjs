// Translates a page of Thumb code into one WebAssembly function, which can be entered and left at any instruction.
// Each instruction costs the cycles that rp2040js charges for it. What is rare, or touches exceptions, is left to rp2040js.
import {
  add, and, below, BLOCK, BLOCK_WITH_VALUE, branch, branchBy, branchIf, callOutside, DROP, END, eq, isZero, lessSigned,
  load, local, LOOP, mul, ne, not, notBelow, or, rotr, select, setLocal, shl, shr, shrSigned, store, sub, UNREACHABLE,
  value, when, xor,
} from './wasm.mjs';

// In the WebAssembly memory, an address is its own index. The gaps are never touched, so they take no real memory.
export const FLASH = 0x10000000;
export const FLASH_SIZE = 16 << 20;
export const RAM = 0x20000000;
export const RAM_SIZE = 264 << 10;
export const MEMORY_END = RAM + RAM_SIZE;

// The core's state is the first words of that memory: the registers, then these.
// The flags have the form that is cheapest to set: N and V are sign bits, Z is set when its word is 0, and C is 0 or 1.
export const [SP, LR, PC, N, Z, C, V, CYCLES_LEFT] = [13, 14, 15, 16, 17, 18, 19, 20];
// Waiting firmware reads the timer ten times a microsecond. These words answer, while more cycles than the last are left.
export const [MICROS_HIGH, MICROS_LOW, MICROS_UNTIL] = [21, 22, 23];
export const TIMER_HIGH = 0x40054024;
export const TIMER_LOW = 0x40054028;

export const PAGE_BITS = 10;
const SLOTS = 1 << (PAGE_BITS - 1);
/** A page returns the next instruction's address, with this bit set if that one is not to be run here. */
export const STOP = 1;
/** What `outside(request, address, value)` is asked for: an access of 1, 2 or 4 bytes, plus this if it writes. */
export const WRITE = 8;

export const LOCALS = 5;
const [pc, left, a, b, result, at] = [0, 1, 2, 3, 4, 5].map(local);
const get = (index) => load(0, 4, 4 * index);
const set = (index, x) => store(0, x, 4, 4 * index);
const spend = (cycles) => setLocal(left, sub(left, cycles));
const inRam = (address) => below(sub(address, RAM), RAM_SIZE);
const inFlash = (address) => below(sub(address, FLASH), FLASH_SIZE);
const extend = (x, size) => shrSigned(shl(x, 32 - 8 * size), 32 - 8 * size);
const listed = (bits) => [0, 1, 2, 3, 4, 5, 6, 7].filter((register) => bits & (1 << register));

/** Set N and Z from a result, and put it in a register unless that is null. */
const logic = (to, x) => [setLocal(result, x), set(N, result), set(Z, result), to === null ? [] : set(to, result)];
const operands = (x, y) => [setLocal(a, x), setLocal(b, y)];
const addOverflow = set(V, and(xor(a, result), xor(b, result)));

const adds = (to, x, y) => [operands(x, y), logic(to, add(a, b)), set(C, below(result, a)), addOverflow];
const subs = (to, x, y) => [
  [operands(x, y), logic(to, sub(a, b))],
  [set(C, notBelow(a, b)), set(V, and(xor(a, b), xor(a, result)))],
];
const addsWithCarry = (to, x, y) => [
  [operands(x, y), logic(to, add(add(a, b), get(C)))],
  [set(C, shr(or(and(a, b), and(or(a, b), not(result))), 31)), addOverflow],
];

/** A shift of `a` by `b`, a register's low byte. Both bits come from shifting one place less, and then one more. */
function shiftByRegister(to, by, shift) {
  const allButLast = select(below(b, 33), shift(a, sub(b, 1)), shift === shrSigned ? shrSigned(a, 31) : 0);
  const carry = shift === shl ? shr(a, 31) : and(a, 1);
  const shifted = [setLocal(a, allButLast), set(C, carry), setLocal(a, shift(a, 1))];
  return [operands(get(to), and(get(by), 255)), when(b, shifted), logic(to, a)];
}

function arithmetic(kind, to, from) {
  const [x, y] = [get(to), get(from)];
  return [
    () => logic(to, and(x, y)), // ANDS
    () => logic(to, xor(x, y)), // EORS
    () => shiftByRegister(to, from, shl), // LSLS
    () => shiftByRegister(to, from, shr), // LSRS
    () => shiftByRegister(to, from, shrSigned), // ASRS
    () => addsWithCarry(to, x, y), // ADCS
    () => addsWithCarry(to, x, not(y)), // SBCS
    () => [setLocal(b, and(y, 255)), logic(to, rotr(x, b)), when(b, set(C, shr(result, 31)))], // RORS
    () => logic(null, and(x, y)), // TST
    () => subs(to, 0, y), // RSBS
    () => subs(null, x, y), // CMP
    () => adds(null, x, y), // CMN
    () => logic(to, or(x, y)), // ORRS
    () => logic(to, mul(x, y)), // MULS
    () => logic(to, and(x, not(y))), // BICS
    () => logic(to, not(y)), // MVNS
  ][kind]();
}

// Each odd condition is the opposite of the one before it, so these are EQ, CS, MI, VS, HI, GE and GT.
const notLess = isZero(lessSigned(xor(get(N), get(V)), 0));
const CONDITIONS = [
  isZero(get(Z)),
  get(C),
  lessSigned(get(N), 0),
  lessSigned(get(V), 0),
  and(get(C), ne(get(Z), 0)),
  notLess,
  and(notLess, ne(get(Z), 0)),
];

/** A peripheral may look at the clock, and may change how long we can run. It adds its own wait. */
const outside = (request, x) => [
  [set(CYCLES_LEFT, left), setLocal(result, callOutside(request, at, x))],
  setLocal(left, get(CYCLES_LEFT)),
];

function loads(to, address, size, signed = false) {
  const direct = [setLocal(result, load(at, size)), spend(1)];
  return [
    [setLocal(at, address), when(or(inRam(at), inFlash(at)), direct, outside(size, 0))],
    set(to, signed ? extend(result, size) : result),
  ];
}

/** LDR at a constant offset, which for two offsets may be the timer. */
function loadsWord(to, base, offset) {
  const ordinary = loads(to, add(base, offset), 4);
  const register = [TIMER_HIGH, TIMER_LOW].find((address) => (address & 255) === offset);
  if (!register) return ordinary;
  const known = and(eq(base, register - offset), lessSigned(get(MICROS_UNTIL), left));
  return when(known, [set(to, get(register === TIMER_LOW ? MICROS_LOW : MICROS_HIGH)), spend(3)], ordinary);
}

const stores = (from, address, size) => [
  setLocal(at, address),
  when(inRam(at), [store(at, get(from), size), spend(1)], outside(size | WRITE, get(from))),
];

const loadEach = (registers) => registers.map((register, i) => set(register, load(at, 4, 4 * i)));
const storeEach = (registers) => registers.map((register, i) => store(at, get(register), 4, 4 * i));

/** The ways out of one instruction, whose code sits in a block for each later slot, a loop, and the page's own block. */
class Exits {
  constructor(address) {
    this.address = address;
    this.loop = SLOTS - 1 - ((address >> 1) & (SLOTS - 1));
  }

  leave(to) {
    return [value(to), branch(this.loop + 1)];
  }

  /** Leave before this instruction has changed anything. */
  stopIf(condition) {
    return [value(this.address | STOP), branchIf(this.loop + 1, condition), DROP];
  }

  /** `nested` counts the blocks that the caller has opened. */
  jump(to, cycles, nested = 0) {
    if (to >> PAGE_BITS !== this.address >> PAGE_BITS) return [spend(cycles), value(to), branch(this.loop + 1 + nested)];
    if (to > this.address) return [spend(cycles), branch((to - this.address) / 2 - 1 + nested)];
    return [spend(cycles), setLocal(pc, to), branch(this.loop + nested)];
  }

  /** To the address in `b`, after `first`. One beyond memory is the return from an exception. */
  jumpIndirectly(first, cycles) {
    return [this.stopIf(notBelow(b, MEMORY_END)), first, spend(cycles), this.leave(and(b, ~1))];
  }
}

/** ADD, CMP, MOV and BX, which reach all sixteen registers. */
function anyRegisters(op, exits) {
  const [kind, to, from] = [(op >> 8) & 3, (op & 7) | ((op >> 4) & 8), (op >> 3) & 15];
  if (from === PC) return null;
  if (kind === 3 || (kind === 2 && to === PC)) {
    const link = kind === 3 && op & 0x80 ? set(LR, (exits.address + 2) | 1) : [];
    return [setLocal(b, get(from)), exits.jumpIndirectly(link, 2)];
  }
  if (to === PC) return null;
  if (kind === 1) return subs(null, get(to), get(from));
  const x = kind === 2 ? get(from) : add(get(to), get(from));
  return set(to, to === SP ? and(x, ~3) : x);
}

function push(op, exits) {
  const registers = [...listed(op), ...(op & 256 ? [LR] : [])];
  return [
    [setLocal(at, sub(get(SP), 4 * registers.length)), exits.stopIf(isZero(inRam(at)))],
    [storeEach(registers), set(SP, at), spend(listed(op).length)],
  ];
}

function pop(op, exits) {
  const registers = listed(op);
  const size = 4 * registers.length;
  const start = [setLocal(at, get(SP)), exits.stopIf(isZero(inRam(at)))];
  const popped = [loadEach(registers), set(SP, add(at, op & 256 ? size + 4 : size)), spend(registers.length)];
  return [start, op & 256 ? [setLocal(b, load(at, 4, size)), exits.jumpIndirectly(popped, 3)] : popped];
}

/** LDMIA and STMIA. */
function multiple(op, exits) {
  const [base, registers, loading] = [(op >> 8) & 7, listed(op), op & 0x800];
  return [
    [setLocal(at, get(base)), exits.stopIf(isZero(loading ? or(inRam(at), inFlash(at)) : inRam(at)))],
    loading ? loadEach(registers) : storeEach(registers),
    registers.includes(base) ? [] : set(base, add(at, 4 * registers.length)),
    spend(registers.length),
  ];
}

/** An instruction's code, or null if it isn't ours. If that code runs on to its end, one more cycle is spent. */
function instruction(op, second, exits) {
  const { address } = exits;
  const [low, middle, high, five, byte] = [op & 7, (op >> 3) & 7, (op >> 8) & 7, (op >> 6) & 31, op & 255];
  const source = get(middle);
  const literal = (address & ~3) + 4 + 4 * byte;
  switch (op >> 11) {
    case 0b00000: // LSLS by a constant
      return [five ? set(C, and(shr(source, 32 - five), 1)) : [], logic(low, shl(source, five))];
    case 0b00001: // LSRS by a constant, where 0 stands for 32
    case 0b00010: { // ASRS likewise
      const shift = op & 0x800 ? shr : shrSigned;
      return [setLocal(a, shift(source, five - 1)), set(C, and(a, 1)), logic(low, shift(a, 1))];
    }
    case 0b00011: // ADDS and SUBS, of a register or three bits
      return (op & 0x200 ? subs : adds)(low, source, op & 0x400 ? five & 7 : get(five & 7));
    case 0b00100: // MOVS
      return logic(high, byte);
    case 0b00101: // CMP
      return subs(null, get(high), byte);
    case 0b00110: // ADDS
      return adds(high, get(high), byte);
    case 0b00111: // SUBS
      return subs(high, get(high), byte);
    case 0b01000:
      return op & 0x400 ? anyRegisters(op, exits) : arithmetic(five & 15, low, middle);
    case 0b01001: // LDR of a literal
      return loads(high, literal, 4);
    case 0b01010:
    case 0b01011: { // STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB and LDRSH, at the sum of two registers
      const form = (op >> 9) & 7;
      const size = [4, 2, 1, 1, 4, 2, 1, 2][form];
      return (form < 3 ? stores : loads)(low, add(source, get(five & 7)), size, (form & 3) === 3);
    }
    case 0b01100: // STR
      return stores(low, add(source, 4 * five), 4);
    case 0b01101: // LDR
      return loadsWord(low, source, 4 * five);
    case 0b01110: // STRB and LDRB
    case 0b01111:
      return (op & 0x800 ? loads : stores)(low, add(source, five), 1);
    case 0b10000: // STRH and LDRH
    case 0b10001:
      return (op & 0x800 ? loads : stores)(low, add(source, 2 * five), 2);
    case 0b10010: // STR and LDR on the stack
    case 0b10011:
      return (op & 0x800 ? loads : stores)(high, add(get(SP), 4 * byte), 4);
    case 0b10100: // ADR
      return set(high, literal);
    case 0b10101: // ADD to a copy of SP
      return set(high, add(get(SP), 4 * byte));
    case 0b10110:
      if (high === 0) return set(SP, (op & 128 ? sub : add)(get(SP), 4 * (op & 127)));
      if (high === 2 && op & 128) return set(low, and(source, op & 64 ? 0xff : 0xffff)); // UXTB and UXTH
      if (high === 2) return set(low, extend(source, op & 64 ? 1 : 2)); // SXTB and SXTH
      return high >> 1 === 2 ? push(op, exits) : null;
    case 0b10111:
      return high >> 1 === 2 ? pop(op, exits) : null;
    case 0b11000:
    case 0b11001:
      return multiple(op, exits);
    case 0b11010:
    case 0b11011: { // B on a condition
      const condition = CONDITIONS[(op >> 9) & 7];
      const jump = exits.jump(address + 4 + ((op << 24) >> 23), 2, 1);
      return condition ? when(op & 256 ? isZero(condition) : condition, jump) : null;
    }
    case 0b11100: // B
      return exits.jump(address + 4 + ((op << 21) >> 20), 2);
    case 0b11110: { // BL, within 4 MB, and the barriers
      if (op === 0xf3bf && [0x8f4, 0x8f5, 0x8f6].includes(second >> 4)) return exits.jump(address + 4, 3);
      const to = address + 4 + (((op << 21) >> 9) | ((second & 0x7ff) << 1));
      return second >> 11 === 0b11111 && to >= 0 ? [set(LR, (address + 4) | 1), exits.jump(to, 3)] : null;
    }
    default:
      return null;
  }
}

/** The body of the function for the page at `start`. `fetch` gives the halfword at an address. */
export function translate(start, fetch) {
  const slots = Array.from({ length: SLOTS }, (_, slot) => {
    const exits = new Exits(start + 2 * slot);
    const code = instruction(fetch(exits.address), fetch(exits.address + 2), exits);
    return [END, code ? [exits.stopIf(lessSigned(left, 1)), code, spend(1)] : exits.leave(exits.address | STOP)];
  });
  return [
    [setLocal(left, get(CYCLES_LEFT)), BLOCK_WITH_VALUE, LOOP, Array(SLOTS).fill(BLOCK)],
    [branchBy(and(shr(pc, 1), SLOTS - 1), SLOTS), slots],
    [value(start + 2 * SLOTS), branch(1), END, UNREACHABLE, END, set(CYCLES_LEFT, left)],
  ];
}

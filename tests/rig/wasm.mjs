// Just enough of an assembler for WebAssembly. Code is bytes in nested arrays, and every value is an i32.

const I32 = 0x7f;
const NOTHING = 0x40;
export const END = 0x0b;
export const DROP = 0x1a;
export const BLOCK = [0x02, NOTHING];
export const BLOCK_WITH_VALUE = [0x02, I32];
export const LOOP = [0x03, NOTHING];
export const UNREACHABLE = 0x00;

const unsigned = (n) => (n < 128 ? n : [(n & 127) | 128, unsigned(n >>> 7)]);
const signed = (n) => (n >= -64 && n < 64 ? n & 127 : [(n & 127) | 128, signed(n >> 7)]);

/** Wherever a value is wanted, a plain number stands for that constant. */
export const value = (x) => (typeof x === 'number' ? [0x41, signed(x | 0)] : x);
const binary = (opcode) => (a, b) => [value(a), value(b), opcode];

export const [eq, ne, lessSigned, below] = [0x46, 0x47, 0x48, 0x49].map(binary);
export const notBelow = binary(0x4f);
export const [add, sub, mul] = [0x6a, 0x6b, 0x6c].map(binary);
export const [and, or, xor, shl, shrSigned, shr] = [0x71, 0x72, 0x73, 0x74, 0x75, 0x76].map(binary);
export const rotr = binary(0x78);
export const isZero = (a) => [a, 0x45];
export const not = (a) => xor(a, -1);
export const select = (condition, yes, no) => [value(yes), value(no), condition, 0x1b];

export const local = (index) => [0x20, index];
export const setLocal = ([, index], x) => [value(x), 0x21, index];

const LOADS = { 1: 0x2d, 2: 0x2f, 4: 0x28 };
const STORES = { 1: 0x3a, 2: 0x3b, 4: 0x36 };
export const load = (at, size = 4, offset = 0) => [value(at), LOADS[size], 0, unsigned(offset)];
export const store = (at, x, size = 4, offset = 0) => [value(at), value(x), STORES[size], 0, unsigned(offset)];

export const when = (condition, yes, no) => [condition, 0x04, NOTHING, yes, no ? [0x05, no] : [], END];
export const branch = (depth) => [0x0c, unsigned(depth)];
export const branchIf = (depth, condition) => [condition, 0x0d, unsigned(depth)];
/** Leave as many blocks as `index` says, up to `count`. */
export const branchBy = (index, count) => [
  [index, 0x0e, unsigned(count - 1)],
  Array.from({ length: count }, (_, depth) => unsigned(depth)),
];
export const callOutside = (...values) => [values.map(value), 0x10, 0];
export const callTable = (index, argument) => [argument, index, 0x11, 0, 0];

function flatten(code, bytes = []) {
  for (let i = 0; i < code.length; i++) {
    const part = code[i];
    if (typeof part === 'number') bytes.push(part);
    else flatten(part, bytes);
  }
  return bytes;
}

function sized(code) {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

const name = (text) => sized([...Buffer.from(text)]);
const list = (...items) => [items.length, items];
const section = (id, ...items) => [id, sized(list(...items))];
const signature = (values) => [0x60, list(...Array(values).fill(I32)), list(I32)];

/** A function of one value, which is local 0. It may use `memory`, call `outside` with three values, and use `table`. */
export function compile(body, locals, { memory, outside, table }) {
  const imports = [
    [name('rig'), name('outside'), 0x00, 1],
    [name('rig'), name('memory'), 0x02, 0, 0],
    ...(table ? [[name('rig'), name('table'), 0x01, 0x70, 0, 0]] : []),
  ];
  const bytes = flatten([
    [0, ...Buffer.from('asm'), 1, 0, 0, 0],
    section(1, signature(1), signature(3)),
    section(2, ...imports),
    section(3, 0),
    section(7, [name('run'), 0x00, 1]),
    section(10, sized([list([locals, I32]), body, END])),
  ]);
  const module = new WebAssembly.Module(Uint8Array.from(bytes));
  return new WebAssembly.Instance(module, { rig: { memory, outside, table } }).exports.run;
}

// Runs the pages of code that are used most as WebAssembly, and takes every other step on rp2040js's own core.
// Emulated time is the same to the cycle: test_engine.py compares the two. Code must not change once it is in use.
import {
  C, CYCLES_LEFT, FLASH, LOCALS, MEMORY_END, MICROS_HIGH, MICROS_LOW, MICROS_UNTIL, N, PAGE_BITS, PC, RAM, STOP,
  TIMER_HIGH, TIMER_LOW, translate, V, WRITE, Z,
} from './thumb.mjs';
import { and, BLOCK, branch, branchIf, callTable, compile, END, isZero, load, local, LOOP, setLocal, shl, shr } from './wasm.mjs';

export const CYCLE_NS = 8;
const WORTH_TRANSLATING = 20_000; // steps in a page, which take about as long as translating it
const LONGEST_RUN = 1 << 30; // cycles
const PAGES = (MEMORY_END >> PAGE_BITS) + 1;
const DIRECTORY = 1 << 20; // where in memory each page has a halfword: its place in the table of functions, or 0
const SIO = 0xd0000000 | 0;
const DIVIDER = SIO + 0x60;
const UNDEFINED_INSTRUCTION = 0xde00;

/** Go from page to page, until one says to stop or the next has no translation. */
function dispatcher() {
  const [pc, place] = [local(0), local(1)];
  return [
    [BLOCK, LOOP, setLocal(place, load(shl(shr(pc, PAGE_BITS), 1), 2, DIRECTORY)), branchIf(1, isZero(place))],
    [setLocal(pc, callTable(place, pc)), branchIf(1, and(pc, STOP)), branch(0), END, END, pc],
  ];
}

/** Take over a chip's memory. Returns `step(end)`, which runs until an alarm, `end`, or an address among `stops`. */
export function fastCore(mcu, clock, stops) {
  const { core } = mcu;
  const memory = new WebAssembly.Memory({ initial: (MEMORY_END >> 16) + 1 });
  const table = new WebAssembly.Table({ element: 'anyfunc', initial: 4096 });
  const state = new Int32Array(memory.buffer, 0, MICROS_UNTIL + 1);
  const directory = new Uint16Array(memory.buffer, DIRECTORY, PAGES);
  const stepsIn = new Uint32Array(PAGES);
  let translated = 0;

  function share(start, contents) {
    const bytes = new Uint8Array(memory.buffer, start, contents.length);
    bytes.set(contents);
    return [bytes, new DataView(memory.buffer, start, contents.length)];
  }
  [mcu.flash, mcu.flashView] = share(FLASH, mcu.flash);
  [mcu.sram, mcu.sramView] = share(RAM, mcu.sram);
  state.set(core.registers);
  core.registers = new Uint32Array(memory.buffer, 0, 16);

  // The same answers as rp2040js's own look-up, which is a slow one.
  const peripherals = Array.from({ length: 1 << 18 }, (_, block) => mcu.findPeripheral(block << 14));
  mcu.findPeripheral = (address) => peripherals[address >>> 14];

  // Nothing outside the core changes before the next alarm, so translated code only counts cycles down to that.
  const times = new Float64Array(2);
  const [RUN_END, DEADLINE] = [0, 1];
  function allowCycles() {
    const until = clock.nextAlarm ? Math.min(clock.nextAlarm.nanos, times[RUN_END]) : times[RUN_END];
    const cycles = core.interruptsUpdated ? 0 : Math.min(Math.ceil((until - clock.nanos) / CYCLE_NS), LONGEST_RUN);
    times[DEADLINE] = clock.nanos + cycles * CYCLE_NS;
    state[MICROS_UNTIL] = LONGEST_RUN;
    return (state[CYCLES_LEFT] = cycles);
  }
  const now = () => times[DEADLINE] - state[CYCLES_LEFT] * CYCLE_NS;

  function access(request, address, value) {
    if (request === 4) return mcu.readUint32(address);
    if (request === 2) return mcu.readUint16(address);
    if (request === 1) return mcu.readUint8(address);
    if (request === (4 | WRITE)) mcu.writeUint32(address, value);
    else if (request === (2 | WRITE)) mcu.writeUint16(address, value);
    else mcu.writeUint8(address, value);
    return 0;
  }

  function readTimer(address) {
    const micros = Math.floor(now() / 1000);
    state[MICROS_LOW] = micros;
    state[MICROS_HIGH] = micros / 2 ** 32;
    state[MICROS_UNTIL] = state[CYCLES_LEFT] - Math.ceil(((micros + 1) * 1000 - now()) / CYCLE_NS);
    state[CYCLES_LEFT] -= 3;
    return state[address === TIMER_LOW ? MICROS_LOW : MICROS_HIGH];
  }

  function outside(request, address, value) {
    if (request === 4 && (address === TIMER_LOW || address === TIMER_HIGH)) return readTimer(address);
    if ((address & ~0x1f) === DIVIDER && request & 4) { // which takes no time, and starts nothing
      return request & WRITE ? mcu.sio.writeUint32(address - SIO, value >>> 0) | 0 : mcu.sio.readUint32(address - SIO) | 0;
    }
    clock.nanosCounter = now();
    const answer = access(request, address >>> 0, value >>> 0);
    state[CYCLES_LEFT] = allowCycles() - core.cyclesIO(address, request >= WRITE);
    return answer | 0;
  }

  const run = compile(dispatcher(), 1, { memory, outside, table });
  const fetch = (address) => (stops.includes(address) ? UNDEFINED_INSTRUCTION : mcu.readUint16(address));

  /** False if the first instruction is not one that was translated. */
  function runTranslated() {
    const start = clock.nanos;
    if (allowCycles() <= 0) return false;
    state[N] = core.N ? -1 : 0;
    state[Z] = core.Z ? 0 : 1;
    state[C] = core.C ? 1 : 0;
    state[V] = core.V ? -1 : 0;
    state[PC] = run(state[PC] & ~1) & ~STOP;
    core.N = state[N] < 0;
    core.Z = state[Z] === 0;
    core.C = state[C] === 1;
    core.V = state[V] < 0;
    if (now() === start) return false;
    clock.tick(now() - clock.nanos);
    return true;
  }

  return function step(end) {
    const page = state[PC] >>> PAGE_BITS;
    times[RUN_END] = end;
    if (directory[page]) {
      if (runTranslated()) return;
    } else if (++stepsIn[page] === WORTH_TRANSLATING) {
      directory[page] = ++translated;
      table.set(translated, compile(translate(page << PAGE_BITS, fetch), LOCALS, { memory, outside }));
    }
    clock.tick(core.executeInstruction() * CYCLE_NS);
  };
}

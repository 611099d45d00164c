// A quick interpreter for the Thumb instructions that touch only registers and memory, which is nearly all of them.
// It stops before anything else (a peripheral, an exception, a sleep), and rp2040js's own core takes that step.
// Each instruction costs the cycles that it costs there, so emulated time is the same: test_engine.py compares them.

const ROM_SIZE = 0x4000;
const FLASH = 0x10000000;
const FLASH_SIZE = 16 << 20;
const RAM = 0x20000000;
const RAM_SIZE = 264 << 10;
const MEMORY_END = RAM + RAM_SIZE;
const BREAKPOINT = 0xbe00;
const [SP, LR, PC] = [13, 14, 15];

// An address is its own index. The gaps are never touched, so they take no real memory.
const memory = new ArrayBuffer(MEMORY_END);
const bytes = new Uint8Array(memory);
const halves = new Uint16Array(memory);
const words = new Int32Array(memory);
const r = new Int32Array(16);

const inRam = (at) => (at - RAM) >>> 0 < RAM_SIZE;
const readable = (at) => inRam(at) || (at - FLASH) >>> 0 < FLASH_SIZE || at >>> 0 < ROM_SIZE;
const below = (a, b) => a >>> 0 < b >>> 0;
const BITS_SET = Uint8Array.from({ length: 512 }, (_, bits) => bits.toString(2).replaceAll('0', '').length);

/** Move the chip's memory and registers here, where both cores see them. `stops` are ROM addresses never to run. */
export function adopt(mcu, stops) {
  const share = (start, contents) => {
    bytes.set(contents, start);
    return [bytes.subarray(start, start + contents.length), new DataView(memory, start, contents.length)];
  };
  [mcu.flash, mcu.flashView] = share(FLASH, mcu.flash);
  [mcu.sram, mcu.sramView] = share(RAM, mcu.sram);
  words.set(mcu.bootrom);
  for (const at of stops) halves[at >> 1] = BREAKPOINT;
  r.set(mcu.core.registers);
  mcu.core.registers = new Uint32Array(r.buffer);
}

/** Run until `budget` cycles are spent, or the next instruction isn't ours. Returns the cycles spent. */
export function sprint(core, budget) {
  let pc = r[PC];
  if (!readable(pc)) return 0;
  // The flags, in the form that is cheapest to set: N and V are sign bits, Z is set when `z` is 0, and C is 0 or 1.
  let n = core.N ? -1 : 0;
  let z = core.Z ? 0 : 1;
  let c = core.C ? 1 : 0;
  let v = core.V ? -1 : 0;
  let spent = 0;

  // A case that breaks has taken one cycle and goes on to the next halfword; a branch continues.
  running: while (spent < budget) {
    const op = halves[pc >> 1];
    const low = op & 7;
    const middle = (op >> 3) & 7;
    const high = (op >> 8) & 7;
    const five = (op >> 6) & 31;
    switch (op >> 11) {
      case 0b00000: { // LSLS by a constant
        const a = r[middle];
        if (five) c = (a >>> (32 - five)) & 1;
        r[low] = n = z = a << five;
        break;
      }
      case 0b00001: { // LSRS by a constant, where 0 stands for 32
        const a = r[middle] >>> (five - 1);
        c = a & 1;
        r[low] = n = z = (a >>> 1) | 0;
        break;
      }
      case 0b00010: { // ASRS likewise
        const a = r[middle] >> (five - 1);
        c = a & 1;
        r[low] = n = z = a >> 1;
        break;
      }
      case 0b00011: { // ADDS and SUBS, of a register or three bits
        const a = r[middle];
        const b = op & 0x400 ? five & 7 : r[five & 7];
        if (op & 0x200) {
          r[low] = n = z = (a - b) | 0;
          c = below(a, b) ? 0 : 1;
          v = (a ^ b) & (a ^ n);
        } else {
          r[low] = n = z = (a + b) | 0;
          c = below(n, a) ? 1 : 0;
          v = (a ^ n) & (b ^ n);
        }
        break;
      }
      case 0b00100: // MOVS of eight bits
        r[high] = n = z = op & 255;
        break;
      case 0b00101: // CMP with eight bits
      case 0b00111: { // SUBS of eight bits
        const a = r[high];
        n = z = (a - (op & 255)) | 0;
        c = below(a, op & 255) ? 0 : 1;
        v = a & ~n;
        if (op & 0x1000) r[high] = n;
        break;
      }
      case 0b00110: { // ADDS of eight bits
        const a = r[high];
        r[high] = n = z = (a + (op & 255)) | 0;
        c = below(n, a) ? 1 : 0;
        v = ~a & n;
        break;
      }
      case 0b01000: {
        if (op & 0x400) { // the forms that reach all sixteen registers
          const to = low | ((op >> 4) & 8);
          const from = (op >> 3) & 15;
          if (from === PC) break running;
          const b = r[from];
          if ((high & 3) === 3 || ((high & 3) === 2 && to === PC)) { // BX, BLX and MOV to PC
            if (!below(b, MEMORY_END)) break running; // the return from an exception
            if ((op & 0x180) === 0x180) r[LR] = (pc + 2) | 1;
            pc = b & ~1;
            spent += 2;
            continue;
          }
          if (to === PC) break running;
          const a = r[to];
          if (op & 0x100) { // CMP
            n = z = (a - b) | 0;
            c = below(a, b) ? 0 : 1;
            v = (a ^ b) & (a ^ n);
          } else { // MOV and ADD
            r[to] = (op & 0x200 ? b : a + b) & (to === SP ? ~3 : ~0);
          }
          break;
        }
        const a = r[low];
        const b = r[middle];
        const shift = b & 255;
        switch (five & 15) {
          case 0b0000: // ANDS
            r[low] = n = z = a & b;
            break;
          case 0b0001: // EORS
            r[low] = n = z = a ^ b;
            break;
          case 0b0010: // LSLS
            if (shift) c = shift > 32 ? 0 : (a >>> (32 - shift)) & 1;
            r[low] = n = z = shift < 32 ? a << shift : 0;
            break;
          case 0b0011: // LSRS
            if (shift) c = shift > 32 ? 0 : (a >>> (shift - 1)) & 1;
            r[low] = n = z = shift < 32 ? (a >>> shift) | 0 : 0;
            break;
          case 0b0100: // ASRS
            if (shift) c = (a >> (shift < 32 ? shift - 1 : 31)) & 1;
            r[low] = n = z = a >> (shift < 32 ? shift : 31);
            break;
          case 0b0101: // ADCS
          case 0b0110: { // SBCS, which adds the complement
            const addend = five & 1 ? b : ~b;
            r[low] = n = z = (a + addend + c) | 0;
            c = ((a & addend) | ((a | addend) & ~n)) >>> 31;
            v = (a ^ n) & (addend ^ n);
            break;
          }
          case 0b0111: // RORS
            r[low] = n = z = (a >>> shift) | (a << (32 - shift));
            if (shift) c = n >>> 31;
            break;
          case 0b1000: // TST
            n = z = a & b;
            break;
          case 0b1001: // RSBS, from zero
            r[low] = n = z = (0 - b) | 0;
            c = b ? 0 : 1;
            v = b & n;
            break;
          case 0b1010: // CMP
            n = z = (a - b) | 0;
            c = below(a, b) ? 0 : 1;
            v = (a ^ b) & (a ^ n);
            break;
          case 0b1011: // CMN
            n = z = (a + b) | 0;
            c = below(n, a) ? 1 : 0;
            v = (a ^ n) & (b ^ n);
            break;
          case 0b1100: // ORRS
            r[low] = n = z = a | b;
            break;
          case 0b1101: // MULS
            r[low] = n = z = Math.imul(a, b);
            break;
          case 0b1110: // BICS
            r[low] = n = z = a & ~b;
            break;
          default: // MVNS
            r[low] = n = z = ~b;
        }
        break;
      }
      case 0b01001: // LDR of a literal
        r[high] = words[((pc + 4) >> 2) + (op & 255)];
        spent++;
        break;
      case 0b01010:
      case 0b01011: { // loads and stores at the sum of two registers
        const at = (r[middle] + r[five & 7]) | 0;
        const form = (op >> 9) & 7;
        const misalignment = form === 0 || form === 4 ? 3 : form & 1 && form !== 3 ? 1 : 0;
        if (at & misalignment || !(form < 3 ? inRam(at) : readable(at))) break running;
        if (form === 4) r[low] = words[at >> 2];
        else if (form === 6) r[low] = bytes[at];
        else if (form === 0) words[at >> 2] = r[low];
        else if (form === 2) bytes[at] = r[low];
        else if (form === 5) r[low] = halves[at >> 1];
        else if (form === 1) halves[at >> 1] = r[low];
        else if (form === 3) r[low] = (bytes[at] << 24) >> 24;
        else r[low] = (halves[at >> 1] << 16) >> 16;
        spent++;
        break;
      }
      case 0b01100: { // STR
        const at = (r[middle] + (five << 2)) | 0;
        if (at & 3 || !inRam(at)) break running;
        words[at >> 2] = r[low];
        spent++;
        break;
      }
      case 0b01101: { // LDR
        const at = (r[middle] + (five << 2)) | 0;
        if (at & 3 || !readable(at)) break running;
        r[low] = words[at >> 2];
        spent++;
        break;
      }
      case 0b01110: { // STRB
        const at = (r[middle] + five) | 0;
        if (!inRam(at)) break running;
        bytes[at] = r[low];
        spent++;
        break;
      }
      case 0b01111: { // LDRB
        const at = (r[middle] + five) | 0;
        if (!readable(at)) break running;
        r[low] = bytes[at];
        spent++;
        break;
      }
      case 0b10000: { // STRH
        const at = (r[middle] + (five << 1)) | 0;
        if (at & 1 || !inRam(at)) break running;
        halves[at >> 1] = r[low];
        spent++;
        break;
      }
      case 0b10001: { // LDRH
        const at = (r[middle] + (five << 1)) | 0;
        if (at & 1 || !readable(at)) break running;
        r[low] = halves[at >> 1];
        spent++;
        break;
      }
      case 0b10010: // STR on the stack
      case 0b10011: { // LDR from it
        const at = (r[SP] + ((op & 255) << 2)) | 0;
        if (!inRam(at)) break running;
        if (op & 0x800) r[high] = words[at >> 2];
        else words[at >> 2] = r[high];
        spent++;
        break;
      }
      case 0b10100: // ADR
        r[high] = (pc & ~3) + 4 + ((op & 255) << 2);
        break;
      case 0b10101: // ADD to a copy of SP
        r[high] = r[SP] + ((op & 255) << 2);
        break;
      case 0b10110:
        if (high === 4 || high === 5) { // PUSH
          const bottom = (r[SP] - 4 * BITS_SET[op & 511]) | 0;
          if (!inRam(bottom) || !inRam(r[SP] - 4)) break running;
          let word = bottom >> 2;
          for (let bits = op & 255, i = 0; bits; bits >>= 1, i++) if (bits & 1) words[word++] = r[i];
          if (op & 256) words[word] = r[LR];
          r[SP] = bottom;
          spent += BITS_SET[op & 255];
        } else if (high === 0) { // ADD to SP, and SUB
          r[SP] += op & 128 ? -4 * (op & 127) : 4 * (op & 127);
        } else if (high === 2) { // UXTH and UXTB, then SXTH and SXTB
          const spare = op & 64 ? 24 : 16;
          r[low] = op & 128 ? (r[middle] << spare) >>> spare : (r[middle] << spare) >> spare;
        } else break running;
        break;
      case 0b10111: { // POP
        if (high !== 4 && high !== 5) break running;
        const top = (r[SP] + 4 * BITS_SET[op & 511]) | 0;
        if (!inRam(r[SP]) || !inRam(top - 4)) break running;
        const target = op & 256 ? words[(top >> 2) - 1] : 0;
        if (!below(target, MEMORY_END)) break running; // the return from an exception
        let word = r[SP] >> 2;
        for (let bits = op & 255, i = 0; bits; bits >>= 1, i++) if (bits & 1) r[i] = words[word++];
        r[SP] = top;
        spent += BITS_SET[op & 255];
        if (!(op & 256)) break;
        pc = target & ~1;
        spent += 3;
        continue;
      }
      case 0b11000: // STMIA
      case 0b11001: { // LDMIA
        const at = r[high];
        const end = (at + 4 * BITS_SET[op & 255]) | 0;
        const load = op & 0x800;
        if (at & 3 || !(load ? readable(at) && readable(end - 4) : inRam(at) && inRam(end - 4))) break running;
        for (let bits = op & 255, i = 0, word = at >> 2; bits; bits >>= 1, i++) {
          if (!(bits & 1)) continue;
          if (load) r[i] = words[word++];
          else words[word++] = r[i];
        }
        if (!(op & (1 << high))) r[high] = end;
        spent += BITS_SET[op & 255];
        break;
      }
      case 0b11010:
      case 0b11011: { // B on a condition. Each odd condition is the opposite of the one before it.
        const pair = (op >> 9) & 7;
        let holds;
        if (pair === 0) holds = z === 0;
        else if (pair === 1) holds = c === 1;
        else if (pair === 2) holds = n < 0;
        else if (pair === 4) holds = c === 1 && z !== 0;
        else if (pair === 5) holds = (n ^ v) >= 0;
        else if (pair === 6) holds = (n ^ v) >= 0 && z !== 0;
        else if (pair === 3) holds = v < 0;
        else break running;
        if (op & 256 ? holds : !holds) break;
        pc = (pc + 4 + ((op << 24) >> 23)) | 0;
        spent += 2;
        continue;
      }
      case 0b11100: // B
        pc = (pc + 4 + ((op << 21) >> 20)) | 0;
        spent += 2;
        continue;
      case 0b11110: { // BL, within 4 MB
        const second = halves[(pc >> 1) + 1];
        if (second >> 11 !== 0b11111) break running;
        r[LR] = (pc + 4) | 1;
        pc = (pc + 4 + (((op << 21) >> 9) | ((second & 0x7ff) << 1))) | 0;
        spent += 3;
        continue;
      }
      default:
        break running;
    }
    pc = (pc + 2) | 0;
    spent = (spent + 1) | 0;
  }

  r[PC] = pc;
  core.N = n < 0;
  core.Z = z === 0;
  core.C = c === 1;
  core.V = v < 0;
  return spent;
}

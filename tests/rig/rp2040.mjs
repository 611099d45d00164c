// The RP2040, from rp2040js, as engine.mjs needs it.
import fs from 'node:fs';

import { CYCLE_NS, fastCore } from './fast_core.mjs';

export function build(require, romPath) {
  const library = require('rp2040js');
  const { rp2040: mcu, clock } = new library.Simulator();
  const { core } = mcu;
  const rom = fs.readFileSync(romPath);
  mcu.loadBootrom(new Uint32Array(rom.buffer, rom.byteOffset, rom.length / 4));
  core.PC = 0x10000000;

  // BOOTSEL isn't pressed. CircuitPython 10 waits until its pad reads high.
  mcu.qspi[1].padValue = 0x5a;
  mcu.qspi[1].setInputValue(true);

  function romFunction(code) {
    for (let at = rom.readUInt16LE(0x14); ; at += 4) {
      if (rom.toString('latin1', at, at + 2) === code) return rom.readUInt16LE(at + 2) & ~1;
    }
  }
  return {
    library,
    mcu,
    clock,
    core,
    registers: () => core.registers,
    fastCore: (stops) => fastCore(mcu, clock, stops),
    interruptPending: () => core.pendingInterrupts & core.enabledInterrupts,
    prepareCall: () => (core.PM = true),
    coreState: [core, mcu.sio],
    CYCLE_NS,
    ERASE: romFunction('RE'),
    PROGRAM: romFunction('RP'),
    RESETS: 0x4000c000,
    RESET_I2C0: 1 << 3,
    SPI_DATA: [0x4003c008, 0x40040008],
    DMA_TRIGGER: 0x430,
    DMA_BUSY: 1 << 24,
  };
}

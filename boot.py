"""Turns off USB devices other than the drive and the console, and lets the saves write their second copy."""

import os
import sys

import storage

for _name in ("usb_hid", "usb_midi"):
    try:
        __import__(_name).disable()
    except ImportError:
        pass  # this board has none


def uses_second_copy() -> bool:
    """A quick form of the checks in firmware/parts/backup_sector.py, which tells the console if one fails."""
    if not os.uname()[0].startswith("rp2") or sys.implementation.version[0] not in (9, 10):
        return False
    try:
        from memorymap import AddressRange

        AddressRange(start=0x10100000, length=1)
        with open("/firmware/spare.bin", "rb") as spare, open("/code.py", "rb") as code:
            is_ours = spare.read(10) == b"Pocketmino" and spare.seek(0, 2) >= 16384
            return is_ours and b"firmware.main" in code.read()  # another program may have taken the game's place
    except (ImportError, OSError, ValueError):
        return False


# The second copy is overwritten in place, even while a computer has the drive. Any other write could then damage the
# drive, so it stays protected wherever we have no need of this.
if uses_second_copy():
    storage.remount("/", readonly=True, disable_concurrent_write_protection=True)

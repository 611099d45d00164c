"""`python -m tests.rig.rom_names` lists the names that all of the rig's images have in ROM, for the build."""

import re
import struct
import textwrap

from tests.rig.images import IMAGES

FLASH = 0x10000000


def names_in(image):
    """Its tables of names are its only long runs of pointers to text."""
    uf2 = image.path.read_bytes()
    flash = b"".join(uf2[at + 32 : at + 288] for at in range(0, len(uf2), 512))
    runs = [[]]
    for (pointer,) in struct.iter_unpack("<I", flash):
        text = FLASH <= pointer < FLASH + len(flash) and re.compile(rb"([\t-~]*)\0").match(flash, pointer - FLASH)
        if text:
            runs[-1].append(text[1].decode())
        elif runs[-1]:
            runs.append([])
    return {name for run in runs if len(run) > 100 for name in run if name.isidentifier()}


if __name__ == "__main__":
    print(textwrap.fill(" ".join(sorted(set.intersection(*map(names_in, IMAGES.values())))), 120))

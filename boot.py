"""Turn off the USB devices that we don't use. The drive and the console stay on."""

import storage

for _name in ("usb_hid", "usb_midi"):
    try:
        __import__(_name).disable()
    except ImportError:
        pass  # this board has none

# The saves' second copy is overwritten in place, even while a computer has the drive.
storage.remount("/", readonly=True, disable_concurrent_write_protection=True)

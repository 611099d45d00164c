"""Turn off the USB devices that we don't use. The drive and the console stay on."""

for _name in ("usb_hid", "usb_midi"):
    try:
        __import__(_name).disable()
    except ImportError:
        pass  # this board has none

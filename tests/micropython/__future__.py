"""What CircuitPython has and MicroPython doesn't: this module, and collections all through its imports."""

import gc

annotations = True
gc.threshold(16384)  # or the compiler's garbage scatters what stays all over the heap

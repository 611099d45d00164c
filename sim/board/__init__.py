"""For the handheld, on the desktop: the installer, model chips and the simulator."""

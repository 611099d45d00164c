"""From the app to bytes of OLED memory, and which of them changed."""

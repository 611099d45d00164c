"""The modes, a file each. `core.catalog` lists them."""

"""The rule sets, a file each. `core.catalog` lists them."""

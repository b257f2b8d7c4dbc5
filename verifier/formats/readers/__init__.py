"""One module for each format. A reader gives a `Reading`, or raises `InputError` with its reason."""

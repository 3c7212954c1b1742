"""The master's own means. They need NumPy, so only whoever thinks for a master imports them."""

import os

# Its matrices are small: more threads would only take cores from the tables.
for _library in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")

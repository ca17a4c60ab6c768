"""Run the package's doctests with the standard library alone, and print the counts."""

import doctest
import importlib
import pkgutil

import linreg_pure

if __name__ == "__main__":
    names = [found.name for found in pkgutil.walk_packages(linreg_pure.__path__, "linreg_pure.")]
    counts = [doctest.testmod(importlib.import_module(name)) for name in ["linreg_pure", *names]]
    print(
        sum(count.failed for count in counts), "failed of", sum(count.attempted for count in counts)
    )

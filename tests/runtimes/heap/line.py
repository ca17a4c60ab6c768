"""A line through five synthetic points."""

from linreg_pure import fit

if __name__ == "__main__":
    print(round(fit([1, 2, 3, 4, 5], [2.1, 3.9, 6.2, 7.8, 10.1])(6) * 100))

"""A rolling window of 20 synthetic readings, on a copy of tiny.py alone."""

if __name__ == "__main__":
    from tiny import TinyFit

    line, window = TinyFit(), []
    for i in range(300):
        window.append((1700000000 + 10 * i, 20 + 0.1 * i + i % 2 / 100))
        line.add(*window[-1])
        if len(window) > 20:
            line.remove(*window.pop(0))
            slope = line.coefficients[1]
    print(round(slope * 1000))

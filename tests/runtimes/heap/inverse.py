"""The inverse of a small matrix."""

from linreg_pure import Matrix

if __name__ == "__main__":
    print(Matrix([[2, 1], [1, 1]]).inverse().tolist())

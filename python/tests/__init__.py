"""The tests of the Python package. With the package on the path, run pytest at the top of the checkout."""

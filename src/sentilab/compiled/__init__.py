"""Python functions as machine code that is compiled once, and then runs without its compiler.

Starting Numba takes longer than training on ten thousand reviews. So Numba compiles each kernel as
a C function, the object file is kept, and later processes load it with llvmlite alone.
"""

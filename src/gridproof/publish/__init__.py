"""The browser app as static files, in which our Python and kernels run as WebAssembly."""

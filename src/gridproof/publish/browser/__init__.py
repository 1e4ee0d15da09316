"""The Python that runs only in a published site's worker."""

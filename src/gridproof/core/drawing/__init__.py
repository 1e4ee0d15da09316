"""Pictures: SVG, PNG, charts, and the frames of environments."""

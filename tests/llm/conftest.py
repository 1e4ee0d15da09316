"""Tests against Inspect and TRL themselves. `scripts/test-llm` runs them."""

import os

import pytest

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


@pytest.fixture(scope="session")
def small_model():
    """The folder of a real model."""
    from huggingface_hub import snapshot_download

    try:
        return snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    except Exception as error:  # The client has many ways to fail.
        pytest.skip(f"{MODEL} cannot be downloaded: {type(error).__name__}")

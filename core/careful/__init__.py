"""The careful engine: the full engine, and a pretrained encoder for the words that it doubts."""

import os

# ONNX Runtime reports to its maker unless this is set before it loads, and we promise "offline".
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

PART = "careful"

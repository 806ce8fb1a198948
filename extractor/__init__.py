"""Turns documents into statements about people and companies. Knows no index and no server."""

import os

# onnxruntime reports its use to its maker, unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
